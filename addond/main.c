/* hexmarch addon: the server, its operator's verbs, and those of authors and players. */
#include "addond/client/client.h"
#include "addond/server/server.h"
#include "proto/base/files.h"
#include "proto/base/log.h"

#define USAGE                                                                                      \
    "hexmarch addon search [TEXT] | info NAME | install NAME | update | remove NAME | list\n"      \
    "hexmarch addon new NAME | publish DIR | key | withdraw NAME VERSION\n"                        \
    "hexmarch addon add-maintainer NAME KEY | remove-maintainer NAME KEY | replace-key NAME KEY\n" \
    "hexmarch addon serve | hide NAME | unhide NAME | transfer NAME KEY | backup FILE"

struct wishes {
    struct word_vec words;
    const char *type, *tag, *version;
    int skipped;
    bool prints_wml;
};

static bool is(const struct wishes *wishes, const char *verbs, size_t operands)
{
    return wishes->words.count == operands + 1 && list_contains(verbs, wishes->words.items[0]);
}

static bool serve(struct server_settings *settings, struct error *err)
{
    if (!settings->urls.count)
        vec_push(&settings->urls, "tcp://127.0.0.1:15700");
    return folder_create(settings->folder, err) &&
           (!settings->wesnoth_address || wesnoth_door_start(settings, err)) &&
           server_run(settings, err);
}

static bool operate(const struct server_settings *settings, const struct wishes *wishes,
                    struct error *err)
{
    const char *const *words = wishes->words.items;
    if (!file_exists(settings->database))
        return error_set(err, "there is no database %s", settings->database);
    struct database *db = shelf_open(settings->database, 0, err);
    bool done =
        db && (is(wishes, "backup", 1)     ? db_back_up(db, words[1], err)
               : is(wishes, "transfer", 2) ? shelf_transfer(db, words[1], words[2], err)
                                           : shelf_hide(db, words[1], is(wishes, "hide", 1), err));
    db_close(db);
    return done;
}

static bool search(struct client *client, const struct wishes *wishes)
{
    struct wml *request = wml_new("search");
    for (size_t i = 1; i < wishes->words.count; i++)
        wml_setf(request, "text", "%s %s", wml_get(request, "text"), wishes->words.items[i]);
    wml_set(request, "type", wishes->type);
    wml_set(request, "tag", wishes->tag);
    wml_set_int(request, "skip", wishes->skipped);
    bool done = addon_search(client, request, wishes->prints_wml);
    wml_free(request);
    return done;
}

static bool run(struct client *client, struct server_settings *settings,
                const struct wishes *wishes)
{
    const char *const *words = wishes->words.items;
    if (is(wishes, "serve", 0))
        return serve(settings, client->err);
    if (is(wishes, "hide,unhide,backup", 1) || is(wishes, "transfer", 2))
        return operate(settings, wishes, client->err);
    if (wishes->words.count && string_equal(words[0], "search"))
        return search(client, wishes);
    if (is(wishes, "info,remove,publish", 1))
        return (*words[0] == 'i'   ? addon_info
                : *words[0] == 'r' ? addon_remove
                                   : addon_publish)(client, words[1]);
    if (is(wishes, "install", 1) || is(wishes, "update", 0))
        return addon_install(client, *words[0] == 'i' ? words[1] : NULL, wishes->version);
    if (is(wishes, "list,key", 0))
        return (*words[0] == 'l' ? addon_list : addon_print_key)(client);
    if (is(wishes, "new", 1))
        return addon_new(client, words[1], *wishes->type ? wishes->type : "campaign");
    if (is(wishes, "withdraw,add-maintainer,remove-maintainer,replace-key", 2))
        return addon_order(client, words[0], words[1], words[2]);
    return error_set(client->err, "expected one of:\n" USAGE);
}

int main(int argc, char **argv)
{
    struct error err = { "libsodium cannot start" };
    struct client client = { .arena = arena_new(), .err = &err };
    struct server_settings settings = { .limits = { USUAL_MEGABYTES, USUAL_FILES } };
    struct wishes wishes = { .type = "", .tag = "", .version = "" };
    const struct option_spec specs[] = {
        { "--server", "URL", "its invitation (default: the last, or tcp://127.0.0.1:15700)",
          .text = &client.server },
        { "--type", "TYPE", "search: only those; new: campaign or era", .text = &wishes.type },
        { "--tag", "TAG", "search: only those", .text = &wishes.tag },
        { "--skip", "N", "search: begin after that many; 50 are listed",
          .number = &wishes.skipped },
        { "--wml", NULL, "search: print all that is known, as WML", .flag = &wishes.prints_wml },
        { "--release", "VERSION", "install: that one, and not the highest",
          .text = &wishes.version },
        { "--accept-key", NULL, "install, update: trust a new owner", .flag = &client.accepts_key },
        { "--listen", "URL", "serve: as for `hexmarch serve` (default tcp://127.0.0.1:15700)",
          .repeated = &settings.urls },
        { "--host-name", "HOST", "serve: what the invitation calls this machine",
          .text = &settings.host_name },
        { "--wesnoth-listen", "HOST:PORT", "serve: Wesnoth's protocol too",
          .text = &settings.wesnoth_address },
        { "--web", "URL", "serve: the catalogue at http://HOST:PORT", .text = &settings.web_url },
        { "--max-megabytes", "N", "serve: of one release (default 512)",
          .number = &settings.limits.megabytes, .least = 1 },
        { "--max-files", "N", "serve: of one release (default 50000)",
          .number = &settings.limits.files, .least = 1 },
        { "--quota", "MB", "serve: refuse uploads once the database is this large",
          .number = &settings.quota },
        { "--db", "FILE", "the server's database (default addons.db in the user data)",
          .text = &settings.database },
        { 0 },
    };
    options_parse(argc, argv, USAGE, specs, &client.options, &wishes.words);
    bool done = sodium_init() >= 0 && folders_resolve(&client.folders, &client.options, &err);
    if (done) {
        settings.folder = client.folders.userdata;
        settings.database = settings.database
                                ? settings.database
                                : arena_printf(client.arena, "%s/addons.db", settings.folder);
        done = run(&client, &settings, &wishes);
    }
    if (!done)
        log_error("%s", err.text);
    link_close(client.link);
    arena_free(client.arena);
    vec_free(&settings.urls);
    vec_free(&wishes.words);
    return !done;
}
