#include "gamed/worker/inquiry.h"

#include "gamed/scenario/actions/action.h"
#include "proto/base/files.h"

enum { MAX_FILE_BYTES = 16 << 20 };

#define QUESTION(name)         \
    static void answer_##name( \
        struct game *game, const struct wml *question __attribute__((unused)), struct wml *answer)

static const struct unit *unit_in(const struct game *game, const struct wml *question)
{
    return board_find_unit(game->board,
                           (struct unit_id){ (uint32_t)wml_get_int(question, "unit", 0) });
}

QUESTION(substitute)
{
    int bound = 0;
    wml_each (binding, question, "bind") {
        if (unit_in(game, binding)) {
            binding_push(game,
                         (struct binding){ wml_get(binding, "name"), unit_in(game, binding) });
            bound++;
        }
    }
    wml_adopt(answer, substitute(game, wml_child_at(wml_child(question, "text"), 0),
                                 wml_get_bool(question, "deep", false)));
    while (bound--)
        binding_pop(game);
}

QUESTION(array)
{
    const char *path = wml_get(question, "name");
    variable_read_array(variables_for(game, path), path, answer);
}

QUESTION(variable)
{
    const char *path = wml_get(question, "name");
    const struct side *side = board_side(game->board, wml_get_int(question, "side", 0));
    const struct unit *unit = unit_in(game, question);
    const struct wml *root = unit   ? unit->variables
                             : side ? side->variables
                                    : variables_for(game, path),
                     *element = *path ? variable_element(root, path) : root;
    if (variable_get(root, path).text)
        wml_set_value(answer, "value", variable_get(root, path));
    else if (element)
        wml_add_copy(answer, "value", element);
}

QUESTION(filter)
{
    wml_set_bool(answer, "holds",
                 game->board->host.lua_filter(game, wml_get(question, "function"),
                                              unit_in(game, question), hex_read(question),
                                              wml_get_int(question, "side", 0)));
}

QUESTION(condition)
{
    wml_set_bool(answer, "holds", conditions_hold(game, question));
}

QUESTION(file)
{
    char *path = content_find_file(game->content, wml_get(question, "name"));
    struct text text = { 0 };
    struct error err;
    wml_set_bool(answer, "exists", path);
    if (path && file_read_text(path, MAX_FILE_BYTES, &text, &err))
        wml_set(answer, "text", text_string(&text));
    text_free(&text);
    free(path);
}

QUESTION(scenery)
{
    wml_append(answer, game->board->scenery);
}

QUESTION(settings)
{
    wml_append(answer, game->settings);
    wml_unset(answer, "game_seed"); /* these would foretell the dice */
    wml_unset(answer, "random_seed");
    wml_remove_all(answer, "absent");
}

struct wml *inquiry_answer(struct game *game, const struct wml *ask)
{
    static const struct {
        const char *tag;
        void (*answer)(struct game *game, const struct wml *question, struct wml *answer);
    } questions[] = {
        { "substitute", answer_substitute }, { "array", answer_array },
        { "variable", answer_variable },     { "filter", answer_filter },
        { "condition", answer_condition },   { "file", answer_file },
        { "scenery", answer_scenery },       { "settings", answer_settings },
    };
    struct wml *answer = wml_new("answer");
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        if (wml_is(wml_child_at(ask, 0), questions[i].tag))
            questions[i].answer(game, wml_child_at(ask, 0), answer);
    return answer;
}
