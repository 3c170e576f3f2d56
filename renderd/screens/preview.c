/* A map to look at before a game. */
#include "renderd/screens/screens.h"

void preview_free(struct preview *preview)
{
    mirror_free(&preview->mirror);
    minimap_free(&preview->minimap);
}

void preview_show(struct preview *preview, const struct content *content, const struct wml *cfg)
{
    struct text text = { 0 };
    struct map map = { 0 };
    struct error ignored; /* starting the game reports it */
    preview_free(preview);
    preview->mirror = mirror_new(content_root(content));
    if (content_read_map(content, cfg, &text, &ignored) &&
        map_parse(&map, preview->mirror.board->rules, text_string(&text), &ignored))
        board_set_map(preview->mirror.board, &map);
    text_free(&text);
}

void preview_draw(struct preview *preview, struct app *app, struct rect box, int viewer)
{
    const struct board *board = preview->mirror.board;
    paint_box(app->ui.cr, box, INK_NIGHT, INK_EDGE);
    if (board && board->map.tiles)
        minimap_draw(&preview->minimap,
                     &(struct stage){ app->ui.cr, &app->images, board, .viewer = viewer },
                     rect_inset(box, 4));
}
