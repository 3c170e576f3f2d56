#include "renderd/screens/errand.h"

#include "proto/base/install.h"

#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIECE = 64 << 10 };

static void close_files(struct errand *errand)
{
    close(errand->files[0]);
    close(errand->files[1]);
    errand->child = 0;
}

bool errand_start(struct errand *errand, const struct common_options *options,
                  const char *const *words, struct error *err)
{
    char *program = install_program("hexmarch-addond");
    struct word_vec all = { 0 };
    posix_spawn_file_actions_t actions;
    errand_free(errand);
    vec_push(&all, program);
    for (; *words; words++)
        vec_push(&all, *words);
    options_forward(options, &all);
    vec_push(&all, NULL);
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 2; i++)
        posix_spawn_file_actions_adddup2(
            &actions, errand->files[i] = memfd_create("errand", MFD_CLOEXEC), STDOUT_FILENO + i);
    int status =
        posix_spawn(&errand->child, program, &actions, NULL, (char *const *)all.items, environ);
    if (status) {
        error_format(err, "cannot start %s: %s", program, strerror(status));
        close_files(errand);
    }
    posix_spawn_file_actions_destroy(&actions);
    vec_free(&all);
    free(program);
    return !status;
}

static void read_on(int file, struct text *text)
{
    for (ssize_t count;
         (count = pread(file, text_reserve(text, PIECE), PIECE, (off_t)text->length)) >= 0;) {
        text_advance(text, (size_t)count);
        if (!count)
            break;
    }
}

bool errand_attend(struct errand *errand)
{
    int status = 0;
    if (!errand->child)
        return false;
    bool has_ended = waitpid(errand->child, &status, WNOHANG);
    read_on(errand->files[0], &errand->output);
    read_on(errand->files[1], &errand->remarks);
    errand->succeeded = has_ended && !status;
    if (has_ended)
        close_files(errand);
    return has_ended;
}

void errand_free(struct errand *errand)
{
    if (errand->child) {
        kill(errand->child, SIGKILL);
        waitpid(errand->child, NULL, 0);
        close_files(errand);
    }
    text_free(&errand->output);
    text_free(&errand->remarks);
}
