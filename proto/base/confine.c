#include "proto/base/confine.h"

#include <errno.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *const allowed[] = {
    "read",
    "write",
    "readv",
    "writev",
    "sendmsg",
    "recvmsg",
    "close",
    "shutdown",
    "futex",
    "poll",
    "ppoll",
    "epoll_wait",
    "epoll_pwait",
    "epoll_ctl",
    "munmap",
    "mremap",
    "brk",
    "madvise",
    "clock_gettime",
    "getrandom",
    "rseq",
    "set_robust_list",
    "rt_sigprocmask",
    "rt_sigreturn",
    "restart_syscall",
    "exit",
    "exit_group",
    "sched_yield",
    "getpid",
    "gettid",
    "sigaltstack",
    "sched_getaffinity",
};

bool confine_files_and_memory(struct error *err)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
#ifndef HEXMARCH_SANITIZE /* ASan reserves terabytes */
    /* nng's threads may reserve 700 MB of this for their stacks. */
    const rlim_t most_bytes = 2000 << 20;
    setrlimit(RLIMIT_DATA, &(struct rlimit){ most_bytes, most_bytes });
#endif
    /* Every right of Landlock's first version, and no rule that grants one. */
    struct landlock_ruleset_attr rights = { (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1 };
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
    if (ruleset < 0)
        return true;
    bool confined =
        !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !syscall(SYS_landlock_restrict_self, ruleset, 0);
    if (!confined)
        error_format(err, "cannot confine this process with Landlock: %s", strerror(errno));
    close(ruleset);
    return confined;
}

bool confine_to_open_links(struct error *err)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EACCES));
    int status = filter ? seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1) : -ENOMEM;
    for (size_t i = 0; !status && i < COUNT_OF(allowed); i++)
        status =
            seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(allowed[i]), 0);
    struct scmp_arg_cmp not_executable = { 2, SCMP_CMP_MASKED_EQ, PROT_EXEC, 0 };
    status =
        status ? status
               : seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 1, &not_executable);
    status = status ? status
                    : seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, SCMP_SYS(mprotect), 1,
                                             &not_executable);
    status = status ? status : seccomp_load(filter);
    seccomp_release(filter);
    return !status ||
           error_set(err, "cannot confine this process with seccomp: %s", strerror(-status));
}
