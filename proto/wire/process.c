#include "proto/wire/process.h"

#include "proto/base/files.h"
#include "proto/base/install.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GRACE_MILLISECONDS = 2000, POLL_MILLISECONDS = 50 };

void process_end(pid_t child)
{
    for (int waited = 0; waited < GRACE_MILLISECONDS; waited++) {
        if (waitpid(child, NULL, WNOHANG))
            return;
        usleep(1000);
    }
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

static struct link *await_child(struct listener *listener, pid_t child)
{
    struct link *link;
    while (!(link = listener_accept(listener)) && !waitpid(child, NULL, WNOHANG))
        wire_wait(POLL_MILLISECONDS);
    if (link)
        link_adopt_child(link, child);
    return link;
}

struct link *link_spawn(const char *program, const struct word_vec *arguments, struct error *err)
{
    char folder[] = "/tmp/hexmarch-XXXXXX"; /* not $TMPDIR: a socket's path has to be short */
    if (!mkdtemp(folder)) {
        error_format(err, "cannot make a folder in /tmp: %s", strerror(errno));
        return NULL;
    }
    char *url = xprintf("ipc://%s/link", folder);
    struct listener *listener = listener_open(url, err);
    struct link *link = NULL;
    pid_t child;
    if (listener && start(program, url, arguments, &child, err) &&
        !(link = await_child(listener, child)))
        error_format(err, "%s ended before it was ready", program);
    if (listener)
        listener_close(listener);
    folder_remove(folder);
    free(url);
    return link;
}

struct link *link_to_parent(const char *url, struct error *err)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return link_dial(url, err);
}
