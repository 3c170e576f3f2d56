#include "proto/wire/messages.h"

struct wml *message_refusal(const char *reason)
{
    struct wml *refusal = wml_new("refused");
    wml_set(refusal, "reason", reason);
    return refusal;
}

struct wml *message_order(const char *tag)
{
    struct wml *command = wml_new("command");
    wml_add(command, tag);
    return command;
}

struct wml *message_move(const struct hex *path, size_t count, const char *skip_sighted)
{
    struct wml *command = wml_new("command"), *move = wml_add(command, "move");
    hex_write_path(path, count, move);
    wml_set(move, "skip_sighted", skip_sighted);
    return command;
}

struct wml *message_attack(struct hex from, struct hex target, int weapon)
{
    struct wml *command = wml_new("command"), *attack = wml_add(command, "attack");
    hex_write(from, wml_add(attack, "source"));
    hex_write(target, wml_add(attack, "destination"));
    wml_set_int(attack, "weapon", weapon);
    return command;
}

struct wml *message_recruit(const char *type, struct hex hex)
{
    struct wml *command = wml_new("command"), *recruit = wml_add(command, "recruit");
    wml_set(recruit, "type", type);
    if (hex_is_somewhere(hex))
        hex_write(hex, recruit);
    return command;
}

struct link *gamed_start_private(const struct common_options *options, const char *database,
                                 struct error *err)
{
    enum { GREETING_MILLISECONDS = 30000 };
    struct word_vec arguments = { 0 };
    options_forward(options, &arguments);
    if (database) {
        vec_push(&arguments, "--db");
        vec_push(&arguments, database);
    }
    struct link *link = link_spawn("hexmarch-gamed", &arguments, err);
    vec_free(&arguments);
    if (!link)
        return NULL;
    struct wml *hello = wml_new("hello");
    wml_set_int(hello, "protocol", PROTOCOL_VERSION);
    link_send(link, hello);
    struct wml *answer = link_await(link, GREETING_MILLISECONDS);
    if (!wml_is(answer, "welcome")) {
        error_format(err, "%s", wml_get_or(answer, "reason", "gamed does not answer"));
        link_close(link);
        link = NULL;
    }
    wml_free(answer);
    return link;
}
