/* The map as a whole, from the ground up. */
#include "proto/base/log.h"
#include "renderd/board/furniture.h"
#include "renderd/play/play.h"

static int compare_rows(const void *left, const void *right)
{
    const struct figure *a = left, *b = right;
    return a->center.y != b->center.y ? a->center.y - b->center.y
                                      : (int)(a->unit->id.value - b->unit->id.value);
}

struct figures {
    struct figure *items;
    size_t count;
};

static void add_figure(struct play *play, const struct stage *stage, const struct unit *unit,
                       struct figures *figures)
{
    bool acts = false;
    vec_each (actor, &play->actors)
        acts |= actor->unit.value == unit->id.value;
    if (!unit->hidden && (acts || (unit != play->ghost && camera_shows(stage->camera, unit->hex,
                                                                       stage->camera->size * 2))))
        figures->items[figures->count++] = actor_figure(play, stage, unit);
}

static struct figures gather_figures(struct play *play, const struct stage *stage)
{
    struct figures figures = { arena_array(stage->frame, struct figure,
                                           stage->board->units.count + 1) };
    board_each_unit (unit, stage->board)
        add_figure(play, stage, unit, &figures);
    if (play->ghost)
        add_figure(play, stage, play->ghost, &figures);
    qsort(figures.items, figures.count, sizeof *figures.items, compare_rows);
    return figures;
}

static void draw_grid(const struct stage *stage)
{
    map_each_hex (hex, &stage->board->map)
        if (camera_shows(stage->camera, hex, stage->camera->size))
            camera_trace_hex(stage->camera, stage->cr, hex);
    paint_color(stage->cr, 0, 0.3);
    cairo_set_line_width(stage->cr, 1);
    cairo_set_antialias(stage->cr, CAIRO_ANTIALIAS_FAST);
    cairo_stroke(stage->cr);
    cairo_set_antialias(stage->cr, CAIRO_ANTIALIAS_DEFAULT);
}

void battlefield_draw(struct play *play)
{
    struct ui *ui = &play->app->ui;
    const struct preferences *preferences = &play->app->preferences;
    bool animates = preferences->animates_map && !play->dialog && !play->app->overlay;
    bool is_talking =
        play->awaits_player && list_contains("message,input", wml_tag(wml_child_at(play->cue, 0)));
    camera_keep_on(&play->camera, &play->mirror.board->map,
                   is_talking ? play->camera.view.h / 3 : 0);
    log_debug("the view's corner is at %d,%d", play->camera.scroll.x, play->camera.scroll.y);
    struct stage stage = { ui->cr,
                           &play->app->images,
                           play->mirror.board,
                           &play->camera,
                           play->mirror.viewer,
                           ui->frame,
                           preferences->animates_map ? ui->now : 0,
                           animates ? &ui->redraw_at : NULL };
    cairo_save(stage.cr);
    cairo_identity_matrix(stage.cr);
    paint_clip(stage.cr, play->camera.view);
    terrain_draw(&play->terrain, &stage, BEHIND_UNITS);
    if (preferences->grid)
        draw_grid(&stage);
    draw_furniture(&stage);
    struct figures figures = gather_figures(play, &stage);
    vec_each (figure, &figures)
        figure_draw_body(&stage, figure, preferences->ellipses && figure->unit != play->ghost);
    terrain_draw(&play->terrain, &stage, BEFORE_UNITS);
    draw_item_haloes(&stage);
    terrain_draw(&play->terrain, &stage, VEIL);
    overlays_draw(play, &stage);
    vec_each (figure, &figures)
        figure_draw_effects(&stage, figure);
    vec_each (figure, &figures)
        if (figure->unit != play->ghost)
            figure_draw_status(&stage, figure);
    draw_labels(&stage);
    floaters_draw(play);
    cairo_restore(stage.cr);
    cairo_restore(stage.cr);
}
