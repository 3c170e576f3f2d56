#include "tests/unit/support/fixture.h"

#include "proto/base/files.h"
#include "proto/wml/parse.h"

static void *required(void *result, const struct error *err)
{
    if (result)
        return result;
    fail_msg("%s", err->text);
    abort();
}

struct wml *fixture_wml(const char *text)
{
    struct error err;
    return required(wml_parse(slice_of(text), "fixture", &err), &err);
}

struct content *fixture_content(void)
{
    static struct content *content;
    struct folders folders;
    struct error err;
    if (!content &&
        folders_resolve(&folders, &(struct common_options){ "builtin", .no_cache = true }, &err))
        content = content_load(&folders, "MULTIPLAYER", "", &err);
    return required(content, &err);
}

struct wml *fixture_start(const char *extra)
{
    char *text = xprintf("id=fixture\ngame_seed=fixed\nmap_data=\""
                         "Gg,Gg,Gg,Gg,Gg,Gg,Gg,Gg,Gg\n"
                         "Gg,1 Kh,Ch,Gg,Gg,Gg,Gg,Gg,Gg\n"
                         "Gg,Gg,Gg,Gg,Gg^Fp,Gg,Gg,Gg,Gg\n"
                         "Gg,Gg^Vh,Gg,Gg,Gg,Gg,Gg,Gg,Gg\n"
                         "Gg,Gg,Gg,Gg,Gg,Gg,Gg,Gg,Gg\n"
                         "Gg,Gg,Gg,Gg,Gg,Gg,Gg,2 Kh,Gg\n"
                         "Gg,Gg,Gg,Gg,Gg,Gg,Gg,Gg,Gg\"\n"
                         "[side]\ncontroller=human\ntype=Banneret\nrecruit=Levy\n[/side]\n"
                         "[side]\ncontroller=human\ntype=Fen Chief\n[/side]\n%s",
                         extra);
    struct wml *start = fixture_wml(text);
    free(text);
    return start;
}

struct game *fixture_game(const char *extra, struct game_host host)
{
    struct error err;
    struct wml *start = fixture_start(extra);
    struct game *game = required(game_new(fixture_content(), start, host, &err), &err);
    wml_free(start);
    game_proceed(game);
    return game;
}

struct unit *fixture_place(struct game *game, const char *type, int side, int x, int y)
{
    struct unit *unit =
        unit_new_of_type(game->board, unit_type_find(game->rules, type), side, NULL);
    board_place(game->board, unit, (struct hex){ x, y });
    return unit;
}

const char *fixture_order(struct game *game, const char *order)
{
    static struct error err;
    struct wml *document = fixture_wml(order);
    bool obeyed = game_command(game, game->board->current_side, wml_child_at(document, 0), &err);
    wml_free(document);
    game_proceed(game);
    return obeyed ? "" : err.text;
}

char *fixture_folder(void)
{
    return required(mkdtemp(xstrdup("/tmp/hexmarch-test-XXXXXX")),
                    &(struct error){ "cannot make a folder" });
}

void fixture_write(const char *folder, const char *name, const char *text)
{
    struct error err;
    char *path = xprintf("%s/%s", folder, name),
         *parent = xstrndup(path, (size_t)(strrchr(path, '/') - path));
    assert_true(folder_create(parent, &err) && file_write(path, text, strlen(text), &err));
    free(parent);
    free(path);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is not in '%s'", part, text);
}
