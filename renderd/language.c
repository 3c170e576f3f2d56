#include "renderd/language.h"

#include "proto/base/atom.h"
#include "proto/base/install.h"
#include "proto/base/strings.h"
#include "proto/base/table.h"
#include "proto/wml/paths.h"
#include "proto/wml/tstring.h"

#include <libintl.h>
#include <locale.h>

static struct table translations; /* by a value's parts */

static void forget_translations(void)
{
    vec_each (entry, &translations)
        free(entry->value);
    table_free(&translations);
}

void language_choose(const char *code)
{
    static const char *inherited;
    if (!inherited)
        inherited = atom(getenv("LANGUAGE") ? getenv("LANGUAGE") : "");
    setenv("LANGUAGE", *code ? code : inherited, true);
    setlocale(LC_MESSAGES, "C"); /* a change of locale empties gettext's cache */
    const char *locale = setlocale(LC_MESSAGES, "");
    if (!locale || list_contains("C,POSIX", locale)) /* in which gettext ignores LANGUAGE */
        setlocale(LC_MESSAGES, "C.UTF-8");
    forget_translations();
}

static void bind_domain(const char *domain, char *folder)
{
    bindtextdomain(domain, folder);
    bind_textdomain_codeset(domain, "UTF-8");
    free(folder);
}

void language_bind(const struct content *content)
{
    const struct folders *folders = content_folders(content);
    bind_domain("hexmarch", xprintf("%s/data/locale", install_data_root()));
    wml_each (domain, content_root(content), "textdomain") {
        const char *path = wml_get(domain, "path");
        if (*wml_get(domain, "name") && (!*path || path_is_confined(path)))
            bind_domain(wml_get(domain, "name"), string_starts_with(path, "data/add-ons")
                                                     ? path_in_user_data(folders, path)
                                                     : xprintf("%s/locale", folders->data));
    }
}

void language_list(const struct content *content, struct wml *out)
{
    struct error ignored; /* content need not offer any */
    struct wml *known = content_load_file(content, "languages", "", &ignored);
    wml_copy_children(out, known, "locale");
    wml_free(known);
}

/* Where we have no translation of a common word, Wesnoth's catalogues often do. */
const char *language_own(const char *text)
{
    static const char *const domains[] = { "hexmarch", "wesnoth-lib", "wesnoth" };
    const char *found = text;
    for (size_t i = 0; found == text && *text && i < (strchr(text, '%') ? 1 : COUNT_OF(domains));
         i++)
        found = dgettext(domains[i], text);
    return found;
}

const char *translated(struct wml_value value)
{
    if (!value.parts)
        return value.text ? value.text : "";
    struct table_entry *entry = table_ensure(&translations, value.parts, strlen(value.parts));
    if (!entry->value) {
        struct text text = { 0 };
        tstring_display(value, &text);
        entry->value = text_take(&text);
    }
    return entry->value;
}
