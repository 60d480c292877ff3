#include "raster/system.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

uint64_t rst_clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

#ifdef __linux__

enum { TEXT_SIZE = 1024 };

/* A missing file reads as empty. */
static void read_text(const char *folder, const char *name, char text[TEXT_SIZE])
{
    char path[2 * TEXT_SIZE];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t length = file < 0 ? 0 : read(file, text, TEXT_SIZE - 1);
    text[length > 0 ? length : 0] = '\0';
    if (file >= 0)
        close(file);
}

/* A quota of "max" or -1 is none. Part of a CPU counts as a whole one. */
static uint32_t limit_to_quota(uint32_t cpus, const char *quota_text, const char *period_text)
{
    const long long quota = strtoll(quota_text, NULL, 10);
    const long long period = strtoll(period_text, NULL, 10);
    if (quota <= 0 || period <= 0 || quota / period >= cpus)
        return cpus;
    return (uint32_t)((quota + period - 1) / period);
}

static uint32_t limit_to_cgroup_v1(uint32_t cpus)
{
    char quota[TEXT_SIZE];
    char period[TEXT_SIZE];
    read_text("/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", quota);
    read_text("/sys/fs/cgroup/cpu", "cpu.cfs_period_us", period);
    return limit_to_quota(cpus, quota, period);
}

/* Any group from ours up to the root may set the quota. */
static uint32_t limit_to_cgroup_v2(uint32_t cpus)
{
    static const char root[] = "/sys/fs/cgroup";
    char text[TEXT_SIZE];
    read_text("/proc/self", "cgroup", text);
    const char *entry = strstr(text, "0::/");
    const char *group = entry ? entry + 3 : "";

    char folder[sizeof root + TEXT_SIZE];
    (void)snprintf(folder, sizeof folder, "%s%.*s", root, (int)strcspn(group, "\n"), group);
    while (strlen(folder) >= strlen(root)) {
        read_text(folder, "cpu.max", text);
        cpus = limit_to_quota(cpus, text, text + strcspn(text, " "));
        *strrchr(folder, '/') = '\0';
    }
    return cpus;
}

uint32_t rst_cpu_count(void)
{
    cpu_set_t allowed;
    const long cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : sysconf(_SC_NPROCESSORS_ONLN);
    return cpus > 1 ? limit_to_cgroup_v1(limit_to_cgroup_v2((uint32_t)cpus)) : 1;
}

void *rst_allocate_pages(size_t size)
{
    const size_t huge_page = (size_t)2 << 20;
    if (size < 2 * huge_page)
        return malloc(size);
    void *memory = NULL;
    if (posix_memalign(&memory, huge_page, size) != 0)
        return NULL;
    madvise(memory, size / huge_page * huge_page, MADV_HUGEPAGE);
    return memory;
}

int rst_current_cpu(void) { return sched_getcpu(); }

void rst_leave_cpu(int cpu)
{
    cpu_set_t allowed;
    if (cpu < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR((size_t)cpu, &others);
    if (CPU_COUNT(&others) > 0 && sched_setaffinity(0, sizeof others, &others) == 0)
        sched_setaffinity(0, sizeof allowed, &allowed);
}

static void name_thread(thread_handle thread, uint32_t index)
{
    char name[24];
    (void)snprintf(name, sizeof name, "rastrum-%u", index);
    pthread_setname_np(thread, name);
}

#else

uint32_t rst_cpu_count(void)
{
    const long cpus = sysconf(_SC_NPROCESSORS_ONLN);
    return cpus > 1 ? (uint32_t)cpus : 1;
}

void *rst_allocate_pages(size_t size) { return malloc(size); }
int rst_current_cpu(void) { return -1; }
void rst_leave_cpu(int cpu) { (void)cpu; }
static void name_thread(thread_handle thread, uint32_t index) { (void)thread, (void)index; }

#endif

bool rst_thread_start(thread_handle *thread, uint32_t index, void *(*run)(void *), void *argument)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    /* A fault in a user's kernel must still reach their handler or debugger. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigdelset(&all, faults[i]);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (started)
        name_thread(*thread, index);
    return started;
}

void rst_thread_join(thread_handle thread) { pthread_join(thread, NULL); }
void rst_thread_yield(void) { sched_yield(); }

void rst_doorbell_init(doorbell *bell)
{
    *bell = (doorbell){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

void rst_doorbell_destroy(doorbell *bell)
{
    pthread_cond_destroy(&bell->rung);
    pthread_mutex_destroy(&bell->mutex);
}

void rst_doorbell_wait(doorbell *bell, bool (*ready)(void *), void *argument)
{
    pthread_mutex_lock(&bell->mutex);
    while (!ready(argument))
        pthread_cond_wait(&bell->rung, &bell->mutex);
    pthread_mutex_unlock(&bell->mutex);
}

void rst_doorbell_ring(doorbell *bell)
{
    /* Once through the mutex, every waiter is either asleep or yet to test its condition. */
    pthread_mutex_lock(&bell->mutex);
    pthread_mutex_unlock(&bell->mutex);
    pthread_cond_broadcast(&bell->rung);
}
