#include "renderd/screens/choices.h"

#include "proto/base/atom.h"

enum { MAX_MODIFICATIONS = 64 };

const struct wml *select_child(struct ui *ui, struct rect rect, int *chosen,
                               const struct wml *parent, const char *tag)
{
    const char **labels = arena_array(ui->frame, const char *, wml_count(parent, tag));
    int count = 0;
    wml_each (child, parent, tag)
        labels[count++] = tr(child, "name");
    ui_select(ui, rect, chosen, labels, count);
    return wml_nth(parent, tag, (size_t)*chosen);
}

void select_luck(struct ui *ui, struct rect rect, struct choices *choices)
{
    ui_select(ui, rect, &choices->luck, (const char *[]){ _("Ordinary dice"), _("Reduced luck") },
              2);
    ui_tooltip(ui, rect,
               _("With reduced luck, a unit\u2019s strikes hit as often as their chance says, to "
                 "within one."));
}

void select_modifications(struct app *app, struct rect rect, struct choices *choices,
                          const char *type)
{
    struct ui *ui = &app->ui;
    const struct wml *root = content_root(app->content);
    int index = 0, count = __builtin_popcountll(choices->modifications);
    if (ui_menu_chosen(ui, &choices->modifications, &index))
        choices->modifications ^= UINT64_C(1) << index;
    if (!ui_button(ui, rect, look_if(wml_child(root, "modification"), BUTTON_PLAIN), 0,
                   count ? ui_format(ui, "%s (%d)", _("Modifications"), count)
                         : _("Modifications")))
        return;
    ui_menu_open(ui, &choices->modifications, rect);
    for (index = 0; index < MAX_MODIFICATIONS && wml_nth(root, "modification", (size_t)index);
         index++) {
        const struct wml *modification = wml_nth(root, "modification", (size_t)index);
        const char *suits = wml_get_or(modification, "type", "mp");
        if (string_equal(suits, type) || string_equal(suits, "hybrid"))
            ui_menu_add(ui, index, tr(modification, "name"),
                        choices->modifications >> index & 1 ? "\u2713" : "", true);
    }
}

void choices_write(const struct app *app, const struct choices *choices, const struct wml *subject,
                   bool with_era, struct wml *setup)
{
    const struct wml *root = content_root(app->content),
                     *era = with_era ? wml_nth(root, "era", (size_t)choices->era) : NULL;
    const char *addons = atom_list_add(content_addon_of(subject), content_addon_of(era)), *ids = "";
    for (size_t i = 0; i < MAX_MODIFICATIONS; i++) {
        const struct wml *modification =
            choices->modifications >> i & 1 ? wml_nth(root, "modification", i) : NULL;
        addons = atom_list_add(addons, content_addon_of(modification));
        ids = atom_list_add(ids, wml_get(modification, "id"));
    }
    wml_set(setup, "era", wml_get(era, "id"));
    wml_set(setup, "modifications", ids);
    wml_set(setup, "addons", addons);
    wml_set(setup, "random_mode", choices->luck ? "biased" : "");
}
