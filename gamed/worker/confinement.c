/* Whatever runs content's Lua first gives up all but the content. */
#include "gamed/worker/verbs.h"
#include "proto/base/atom.h"
#include "proto/base/confine.h"
#include "proto/base/files.h"

bool worker_confine(struct folders *folders, const struct common_options *options,
                    struct error *err)
{
    if (!folders_resolve(folders, options, err))
        return false;
    struct error ignored; /* content loads without a cache too */
    struct word_vec readable = { 0 };
    struct text addons = { 0 };
    folder_create(folders->cache, &ignored);
    folders_list_addons(folders, &addons);
    vec_push(&readable, folders->data);
    vec_push(&readable, folders_addon(folders, ".."));
    list_each (name, text_string(&addons)) /* an author's may be a link to anywhere */
        vec_push(&readable, folders_addon(folders, atom_of_slice(name)));
    bool confined = confine_to_content(&readable, folders->cache, err);
    vec_free(&readable);
    text_free(&addons);
    return confined;
}
