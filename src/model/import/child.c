#include "src/model/import/child.h"

#include "src/io/file.h"
#include "src/io/process.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

/* Time is the processor's, so that a busy machine refuses no good file. */
enum {
    BASE_MEGABYTES = 1200, /* of memory, for any file */
    MEMORY_PER_BYTE = 64,  /* more, for each byte of it */
    BASE_SECONDS = 3,      /* and one more for each megabyte */
    WAIT_SECONDS = 60      /* more, by the clock, for a child that waits instead of working */
};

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

static struct rlimit limits_of(int resource)
{
    struct rlimit limits = {0};
    getrlimit(resource, &limits);
    return limits;
}

/* Sets the soft limit, as far as the hard one allows. */
static void set_cap(int resource, rlim_t amount)
{
    struct rlimit limits = limits_of(resource);
    limits.rlim_cur = amount < limits.rlim_max ? amount : limits.rlim_max;
    setrlimit(resource, &limits);
}

void child_allow(size_t bytes)
{
    set_cap(RLIMIT_AS, limits_of(RLIMIT_AS).rlim_cur + (rlim_t)bytes * MEMORY_PER_BYTE);
    set_cap(RLIMIT_CPU, limits_of(RLIMIT_CPU).rlim_cur + (bytes >> 20));
    alarm((unsigned)limits_of(RLIMIT_CPU).rlim_cur + WAIT_SECONDS);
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

static void confine(size_t file_size)
{
    (void)signal(SIGXCPU, give_up);
    (void)signal(SIGALRM, give_up);
    set_cap(RLIMIT_CORE, 0);
    set_cap(RLIMIT_CPU, BASE_SECONDS);
    set_cap(RLIMIT_AS, bytes_mapped() + ((rlim_t)BASE_MEGABYTES << 20));
    child_allow(file_size);
}

static bool send_list(int pipe, const void *items, size_t count, size_t item_size)
{
    return io_write_fully(pipe, &count, sizeof count) &&
           (count == 0 || io_write_fully(pipe, items, count * item_size));
}

static bool send_lists(int pipe, const draft *d)
{
    bool ok = true;
#define SEND(list) (ok = ok && send_list(pipe, d->list.items, d->list.count, sizeof *d->list.items))
    FOR_EACH_DRAFT_LIST(SEND);
#undef SEND
    return ok;
}

static int read_and_reply(void *user, int pipe)
{
    const child_job *job = user;
    confine(span_size(job->file));
    child_reply reply = {0};
    draft *d = job->d;
    d->error = &reply.error;
    reply.ok = job->reader(d, job->file);
    reply.z_up = d->z_up;
    d->error = NULL;
    const bool sent =
        io_write_fully(pipe, &reply, sizeof reply) && (!reply.ok || send_lists(pipe, d));
    return sent ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* ---- In the parent ---- */

static bool receive(int pipe, void *data, size_t size)
{
    return size == 0 || io_read_fully(pipe, data, size) == size;
}

/* Sets `out_of_memory` if that was the fault, and not the child. */
static bool receive_lists(int pipe, draft *d, bool *out_of_memory)
{
    bool ok = true;
    size_t count = 0;
#define RECEIVE(list)                                                                              \
    (ok = ok && receive(pipe, &count, sizeof count) &&                                             \
          !(*out_of_memory = !list_reserve(&d->list, count)) &&                                    \
          receive(pipe, d->list.items, (d->list.count = count) * sizeof *d->list.items))
    FOR_EACH_DRAFT_LIST(RECEIVE);
#undef RECEIVE
    return ok;
}

bool read_in_child(model_reader *reader, draft *d, span file)
{
    io_process child;
    if (!io_process_fork(&child, "the importer", read_and_reply, &(child_job){reader, d, file},
                         d->error))
        return false;
    child_reply reply = {0};
    bool out_of_memory = false;
    const bool complete = receive(child.pipe, &reply, sizeof reply) &&
                          (!reply.ok || receive_lists(child.pipe, d, &out_of_memory));
    if (out_of_memory) {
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
