#include "proto/base/confine.h"

#include "proto/base/atom.h"
#include "proto/base/files.h"
#include "proto/base/install.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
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

/* What a process that starts others must still not do. */
#define FORBIDDEN                                                                                 \
    "ptrace,process_vm_readv,process_vm_writev,pidfd_getfd,bpf,perf_event_open,userfaultfd,"      \
    "io_uring_setup,keyctl,add_key,request_key,mount,umount2,pivot_root,chroot,unshare,setns,"    \
    "init_module,finit_module,kexec_load,socketcall,truncate,chmod,fchmod,fchmodat,chown,fchown," \
    "fchownat,lchown,setxattr,lsetxattr,fsetxattr"

enum {
    READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    RUN = READ | LANDLOCK_ACCESS_FS_EXECUTE,
    WRITE = READ | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
            LANDLOCK_ACCESS_FS_REMOVE_FILE,
    LISTEN = LANDLOCK_ACCESS_FS_READ_DIR | LANDLOCK_ACCESS_FS_MAKE_DIR |
             LANDLOCK_ACCESS_FS_MAKE_SOCK | LANDLOCK_ACCESS_FS_REMOVE_DIR |
             LANDLOCK_ACCESS_FS_REMOVE_FILE,
};

static void cap_memory(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
#ifndef HEXMARCH_SANITIZE /* ASan reserves terabytes */
    /* nng's threads may reserve 700 MB of this for their stacks. */
    const rlim_t most_bytes = 2000 << 20;
    setrlimit(RLIMIT_DATA, &(struct rlimit){ most_bytes, most_bytes });
#endif
}

/* It withholds every right of Landlock's first version. Negative if the kernel has none. */
static int ruleset_open(void)
{
    struct landlock_ruleset_attr rights = { (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1 };
    return (int)syscall(SYS_landlock_create_ruleset, &rights, sizeof rights, 0);
}

static void grant(int ruleset, const char *path, uint64_t rights)
{
    struct landlock_path_beneath_attr rule = { file_is_folder(path)
                                                   ? rights
                                                   : rights & LANDLOCK_ACCESS_FS_READ_FILE,
                                               open(path, O_PATH | O_CLOEXEC) };
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

static bool ruleset_enforce(int ruleset, struct error *err)
{
    if (ruleset < 0)
        return true;
    bool confined =
        !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !syscall(SYS_landlock_restrict_self, ruleset, 0);
    if (!confined)
        error_format(err, "cannot confine this process with Landlock: %s", strerror(errno));
    close(ruleset);
    return confined;
}

/* `status` is that of making the filter. */
static bool filter_enforce(scmp_filter_ctx filter, int status, struct error *err)
{
    status = status ? status : seccomp_load(filter);
    seccomp_release(filter);
    return !status ||
           error_set(err, "cannot confine this process with seccomp: %s", strerror(-status));
}

bool confine_files_and_memory(struct error *err)
{
    cap_memory();
    return ruleset_enforce(ruleset_open(), err);
}

static bool forbid_calls(struct error *err)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    struct scmp_arg_cmp not_local = { 0, SCMP_CMP_NE, AF_UNIX, 0 };
    int status = filter ? seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket),
                                                 1, &not_local)
                        : -ENOMEM;
    list_each (name, FORBIDDEN) {
        int call = seccomp_syscall_resolve_name(atom_of_slice(name));
        status = status ? status : seccomp_rule_add(filter, SCMP_ACT_ERRNO(EACCES), call, 0);
    }
    return filter_enforce(filter, status, err);
}

bool confine_to_content(const struct word_vec *readable, const char *cache, struct error *err)
{
    int ruleset = ruleset_open();
    char *programs = install_program("");
    grant(ruleset, programs, RUN);
    free(programs);
    list_each (path, "/usr,/lib,/lib64,/etc/ld.so.cache,/sys/devices/system/cpu,/dev/urandom")
        grant(ruleset, atom_of_slice(path), RUN);
#ifdef HEXMARCH_SANITIZE
    grant(ruleset, "/proc", READ);
#endif
    grant(ruleset, install_data_root(), READ);
    vec_each (path, readable)
        grant(ruleset, *path, READ);
    grant(ruleset, cache, WRITE);
    grant(ruleset, "/tmp", LISTEN); /* for the programs that it starts */
    cap_memory();
    return ruleset_enforce(ruleset, err) && forbid_calls(err);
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
    return filter_enforce(filter, status, err);
}
