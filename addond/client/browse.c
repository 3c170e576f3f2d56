/* Listing add-ons. */
#include "addond/client/client.h"
#include "proto/base/version.h"
#include "proto/wml/write.h"

#include <stdio.h>

/* Whatever a server sends, it cannot steer the terminal or start another row. */
static void print_keys(const struct wml *node, const char *const *keys, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const unsigned char *c = (const unsigned char *)wml_get(node, keys[i]); *c; c++)
            putchar(*c < ' ' || *c == 127 ? ' ' : *c);
        putchar(i + 1 < count ? '\t' : '\n');
    }
}
#define PRINT(node, ...) \
    print_keys(node, (const char *[]){ __VA_ARGS__ }, COUNT_OF(((const char *[]){ __VA_ARGS__ })))

/* For the window: with what is installed, even if the server cannot be reached. */
static void print_wml(struct client *client, struct wml *found)
{
    struct wml *installed = installed_list(client);
    struct text text = { 0 };
    wml_each (addon, found, "addon") {
        const char *own =
            wml_get(wml_child_with(installed, "addon", "name", wml_get(addon, "name")), "version");
        wml_set_bool(wml_edit(addon), "is_newer",
                     *own &&
                         version_compare(slice_of(wml_get(addon, "version")), slice_of(own)) > 0);
    }
    wml_set(found, "server", client_server(client));
    wml_adopt(found, installed);
    wml_write(found, WML_COMPACT, &text);
    fwrite(text.data, 1, text.length, stdout);
    text_free(&text);
}

bool addon_search(struct client *client, const struct wml *search, bool prints_wml)
{
    struct wml *found = client_ask(client, wml_copy(search));
    bool is_answered = found;
    wml_each (addon, prints_wml ? NULL : found, "addon")
        PRINT(addon, "name", "version", "type", "downloads", "title");
    if (prints_wml)
        print_wml(client, found = found ? found : wml_new("addons"));
    wml_free(found);
    return is_answered;
}

bool addon_info(struct client *client, const char *name)
{
    struct wml *addon = client_describe(client, name);
    if (!addon)
        return false;
    static const char *const keys[] = { "title", "author", "type", "tags", "description" };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        printf("%s\t", keys[i]);
        PRINT(wml_child(addon, "release"), keys[i]);
    }
    printf("downloads and keys\t");
    PRINT(addon, "downloads", "keys");
    wml_each (release, addon, "release") {
        printf("release\t");
        PRINT(release, "version", "size");
        wml_each (dependency, release, "dependency") {
            printf("\t%s\t", wml_get_bool(dependency, "optional", false) ? "can use" : "needs");
            PRINT(dependency, "name", "least", "below");
        }
    }
    wml_free(addon);
    return true;
}

bool addon_list(struct client *client)
{
    struct wml *installed = installed_list(client);
    wml_each (addon, installed, "addon")
        PRINT(addon, "name", "version", "title");
    wml_free(installed);
    return true;
}
