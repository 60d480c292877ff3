#include "src/model/import/child.h"

#include "src/io/file.h"
#include "src/io/process.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

/* What any file may cost, and what each megabyte adds. Time is the processor's, so that a busy
 * machine refuses no good file. A child that waits instead of working gets a minute by the clock.
 */
enum { BASE_MEGABYTES = 1200, MEGABYTES_PER_MEGABYTE = 64, BASE_SECONDS = 3, WAIT_SECONDS = 60 };

typedef struct child_job {
    model_reader *reader;
    draft *d;
    span file;
} child_job;

/* What the child sends first. The draft's lists follow, each after its count. */
typedef struct child_reply {
    bool ok, z_up;
    io_error error;
} child_reply;

/* ---- In the child ---- */

static void give_up(int signal_number)
{
    (void)signal_number;
    static const char message[] = "it takes too long, so the file is probably damaged\n";
    _exit(write(STDERR_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

/* Sets the soft limit to `amount`, or raises it by that, within the hard one. */
static rlim_t cap(int resource, rlim_t amount, bool add)
{
    struct rlimit limit = {0};
    getrlimit(resource, &limit);
    amount += add ? limit.rlim_cur : 0;
    limit.rlim_cur = amount < limit.rlim_max ? amount : limit.rlim_max;
    setrlimit(resource, &limit);
    return limit.rlim_cur;
}

void child_allow(size_t bytes)
{
    cap(RLIMIT_AS, (rlim_t)bytes * MEGABYTES_PER_MEGABYTE, true);
    alarm((unsigned)cap(RLIMIT_CPU, bytes >> 20, true) + WAIT_SECONDS);
}

/* The parent's address space comes along: thread stacks, and terabytes under a sanitizer. */
static rlim_t bytes_mapped(void)
{
    char text[32] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file) {
        if (!fgets(text, sizeof text, file))
            text[0] = '\0';
        (void)fclose(file);
    }
    return strtoull(text, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

static bool send_list(int pipe, const void *items, size_t count, size_t item_size)
{
    return io_write_fully(pipe, &count, sizeof count) &&
           (count == 0 || io_write_fully(pipe, items, count * item_size));
}

static int work(void *user, int pipe)
{
    const child_job *job = user;
    draft *d = job->d;
    (void)signal(SIGXCPU, give_up);
    (void)signal(SIGALRM, give_up);
    cap(RLIMIT_CORE, 0, false);
    cap(RLIMIT_CPU, BASE_SECONDS, false);
    cap(RLIMIT_AS, bytes_mapped() + ((rlim_t)BASE_MEGABYTES << 20), false);
    child_allow(span_size(job->file));

    child_reply reply = {0};
    d->error = &reply.error;
    reply.ok = job->reader(d, job->file);
    reply.z_up = d->z_up;
    d->error = NULL;
    bool sent = io_write_fully(pipe, &reply, sizeof reply);
#define SEND(list)                                                                                 \
    (sent = sent && send_list(pipe, d->list.items, d->list.count, sizeof *d->list.items))
    if (reply.ok)
        FOR_EACH_DRAFT_LIST(SEND);
#undef SEND
    return !sent;
}

/* ---- In the parent ---- */

static bool receive(int pipe, void *data, size_t size)
{
    return size == 0 || io_read_fully(pipe, data, size) == size;
}

/* Sets `exhausted` if the fault is ours and not the child's. */
static bool receive_lists(int pipe, draft *d, bool *exhausted)
{
    bool ok = true;
    size_t count = 0;
#define RECEIVE(list)                                                                              \
    (ok = ok && receive(pipe, &count, sizeof count) &&                                             \
          !(*exhausted = !list_reserve(&d->list, count)) &&                                        \
          receive(pipe, d->list.items, (d->list.count = count) * sizeof *d->list.items))
    FOR_EACH_DRAFT_LIST(RECEIVE);
#undef RECEIVE
    return ok;
}

bool read_in_child(model_reader *reader, draft *d, span file)
{
    io_process child;
    if (!io_process_fork(&child, "the importer", work, &(child_job){reader, d, file}, d->error))
        return false;
    child_reply reply = {0};
    bool exhausted = false;
    const bool complete = receive(child.pipe, &reply, sizeof reply) &&
                          (!reply.ok || receive_lists(child.pipe, d, &exhausted));
    if (exhausted) {
        io_process_kill(&child);
        return io_fail_memory(d->error);
    }
    if (!io_process_finish(&child, d->error))
        return false;
    if (!complete)
        return draft_fail(d, "the importer stopped without an answer");
    d->z_up = reply.z_up;
    return reply.ok || draft_fail(d, "%s", reply.error.message);
}
