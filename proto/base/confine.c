#include "proto/base/confine.h"

#include <errno.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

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

bool confine_to_open_links(struct error *err)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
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
