#include "proto/wire/process.h"

#include "proto/base/files.h"
#include "proto/base/install.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_MILLISECONDS = 2000, POLL_MILLISECONDS = 50 };

void process_end(pid_t child)
{
    int handle = (int)syscall(SYS_pidfd_open, child, 0);
    poll(&(struct pollfd){ handle, POLLIN }, handle >= 0, GRACE_MILLISECONDS * (handle >= 0));
    close(handle);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
}

static bool start(const char *program, const char *url, const struct word_vec *arguments,
                  pid_t *child, struct error *err)
{
    char *path = install_program(program);
    struct word_vec words = { 0 };
    vec_push(&words, path);
    vec_push(&words, "--connect");
    vec_push(&words, url);
    vec_each (argument, arguments)
        vec_push(&words, *argument);
    vec_push(&words, NULL);
    int status = posix_spawn(child, path, NULL, NULL, (char *const *)words.items, environ);
    if (status)
        error_format(err, "cannot start %s: %s", path, strerror(status));
    vec_free(&words);
    free(path);
    return !status;
}

struct launch {
    char folder[sizeof "/tmp/hexmarch-XXXXXX"]; /* not $TMPDIR: a socket's path has to be short */
    const char *program;
    struct listener *listener;
    pid_t child;
};

static void clear_away(struct launch *launch)
{
    if (launch->listener)
        listener_close(launch->listener);
    folder_remove(launch->folder);
    free(launch);
}

struct launch *launch_begin(const char *program, const struct word_vec *arguments,
                            struct error *err)
{
    struct launch *launch =
        xmemdup(&(struct launch){ "/tmp/hexmarch-XXXXXX", program }, sizeof *launch);
    if (!mkdtemp(launch->folder)) {
        error_format(err, "cannot make a folder in /tmp: %s", strerror(errno));
        free(launch);
        return NULL;
    }
    char *url = xprintf("ipc://%s/link", launch->folder);
    bool started = (launch->listener = listener_open(url, NULL, err)) &&
                   start(program, url, arguments, &launch->child, err);
    free(url);
    if (!started)
        clear_away(launch);
    return started ? launch : NULL;
}

struct link *launch_poll(struct launch *launch, bool *failed)
{
    struct link *link = listener_accept(launch->listener);
    *failed = !link && waitpid(launch->child, NULL, WNOHANG);
    if (link)
        link_adopt_child(link, launch->child);
    if (link || *failed)
        clear_away(launch);
    return link;
}

struct link *launch_finish(struct launch *launch, struct error *err)
{
    const char *program = launch->program;
    struct link *link;
    bool failed;
    while (!(link = launch_poll(launch, &failed)) && !failed)
        wire_wait(POLL_MILLISECONDS);
    if (!link)
        error_format(err, "%s ended before it was ready", program);
    return link;
}

void launch_cancel(struct launch *launch)
{
    if (!launch)
        return;
    kill(launch->child, SIGKILL);
    waitpid(launch->child, NULL, 0);
    clear_away(launch);
}

struct link *link_spawn(const char *program, const struct word_vec *arguments, struct error *err)
{
    struct launch *launch = launch_begin(program, arguments, err);
    return launch ? launch_finish(launch, err) : NULL;
}

struct link *link_to_parent(const char *url, struct error *err)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return link_dial(url, err);
}
