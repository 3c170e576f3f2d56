#include "renderd/board/colors.h"

#include "renderd/image/pixels.h"

#include <stdio.h>

static const char *color_name(const struct board *board, int number, char digits[12])
{
    const struct side *side = board ? board_side(board, number) : NULL;
    snprintf(digits, 12, "%d", number);
    return wml_get_or(side ? side->details : NULL, "color", digits);
}

uint32_t side_rgb(struct images *images, const struct board *board, int side)
{
    char digits[12];
    return team_rgb(images->content, color_name(board, side, digits));
}

uint32_t health_rgb(int hitpoints, int max_hitpoints)
{
    double share = (double)hitpoints / int_max(1, max_hitpoints);
    return share > 0.66 ? INK_GOOD : share > 0.33 ? 0xf0c040 : INK_BAD;
}

const struct image *side_image(struct images *images, const struct board *board, int side,
                               const char *image, const char *palette, const char *mods)
{
    char digits[12];
    char *spec = xprintf("%s>%s", palette, color_name(board, side, digits)),
         *path = xprintf("%s~RC(%s)~%s", image, spec, mods);
    if (!table_get(&images->loaded, path) &&
        !recoloring_parse(images->content, spec, &(struct recoloring){ 0 })) {
        free(path);
        path = xprintf("%s~%s", image, mods);
    }
    const struct image *found = *image ? images_get(images, path) : NULL;
    free(path);
    free(spec);
    return found;
}

const struct image *type_sprite(struct images *images, const struct board *board,
                                const struct unit_type *type, int side)
{
    return side_image(images, board, side, wml_get(type->cfg, "image"),
                      wml_get_or(type->cfg, "flag_rgb", "magenta"), "");
}

const struct image *unit_frame(struct images *images, const struct board *board,
                               const struct unit *unit, const char *image, const char *mods)
{
    char *all = xprintf("%s~%s%s", mods, wml_get(unit->details, "image_mods"),
                        unit_is_petrified(unit) ? "~GS()" : "");
    const struct image *sprite =
        side_image(images, board, unit->side, *image ? image : unit_detail(unit, "image").text,
                   wml_get_or(unit->type->cfg, "flag_rgb", "magenta"), all);
    free(all);
    return sprite;
}
