/* hexmarch: hands each verb to the program that owns it. */
#include "deploy/launcher/sim.h"
#include "proto/base/install.h"
#include "proto/base/log.h"
#include "proto/base/spelling.h"
#include "proto/base/strings.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static const struct verb {
    const char *name, *program;
    bool passes_name;
    const char *help;
} verbs[] = {
    { "play", "hexmarch-renderd", true, "go straight into a game" },
    { "sim", NULL, false, "have AIs play each other, without a window" },
    { "test", "hexmarch-match", true, "run [test] scenarios" },
    { "replay", "hexmarch-gamed", false, "list, export, import or trace replays" },
    { "wml", "hexmarch-wml", false, "dump, check or indent WML" },
    { "mapgen", "hexmarch-match", true, "print a random map" },
    { "screenshot", "hexmarch-renderd", true, "draw a map to a PNG file" },
    { "image", "hexmarch-renderd", true, "draw an image path to a PNG file" },
    { "addon", "hexmarch-addond", false, "make, publish, find and install add-ons, or serve them" },
    { "serve", "hexmarch-gamed", false, "run a game server" },
    { "backup", "hexmarch-gamed", true, "copy the database of games, even while it is in use" },
};

static int hand_over(const char *program, char **argv)
{
    char *path = argv[0] = install_program(program);
    execv(path, argv);
    if (errno == ENOENT && string_equal(program, "hexmarch-renderd"))
        log_error(
            "only the servers and tools are installed; the window is in the package hexmarch");
    else
        log_error("cannot start %s: %s", path, strerror(errno));
    free(path);
    return 1;
}

/* Options may stand anywhere, so `trace` is moved to the front. */
static bool take_word(char **argv, const char *word)
{
    for (int i = 1; argv[i]; i++) {
        if (!string_equal(argv[i], word))
            continue;
        char *found = argv[i];
        memmove(argv + 2, argv + 1, (size_t)(i - 1) * sizeof *argv);
        argv[1] = found;
        return true;
    }
    return false;
}

static int run(const struct verb *verb, int argc, char **argv)
{
    if (!verb->program)
        return sim_main(argc - 1, argv + 1);
    if (string_equal(verb->name, "replay") && take_word(argv + 1, "trace"))
        return hand_over("hexmarch-match", argv + 1);
    if (string_equal(verb->name, "replay") && !take_word(argv + 1, "list") &&
        !take_word(argv + 1, "export") && !take_word(argv + 1, "import"))
        return hand_over(verb->program, argv); /* which explains what `replay` takes */
    if (string_equal(verb->name, "wml") && !take_word(argv + 1, "dump") &&
        !take_word(argv + 1, "check"))
        take_word(argv + 1, "fmt");
    return hand_over(verb->program, argv + !verb->passes_name);
}

int main(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "-";
    if (string_equal(word, "--version"))
        return printf("Hexmarch %s\n", install_version()) < 0;
    if (string_equal(word, "--help")) {
        puts("Usage: hexmarch [VERB] [--data DIR|builtin] [--userdata DIR] [--no-cache]\n"
             "Without a verb it opens the title screen. Each verb has its own --help.\n");
        for (size_t i = 0; i < COUNT_OF(verbs); i++)
            printf("  %-12s%s\n", verbs[i].name, verbs[i].help);
        return 0;
    }
    if (word[0] == '-')
        return hand_over("hexmarch-renderd", argv);
    struct spelling spelling = spelling_of(word);
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (string_equal(word, verbs[i].name))
            return run(&verbs[i], argc, argv);
        spelling_consider(&spelling, verbs[i].name);
    }
    log_error("'%s' is not a verb of hexmarch (see --help)%s", word, spelling_hint(&spelling));
    return 2;
}
