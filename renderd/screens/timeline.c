/* Plays what the match sends at a pace that the eye can follow. */
#include "proto/base/log.h"
#include "renderd/screens/play.h"

#include <math.h>

enum { STEP_TIME = 85, STRIKE_TIME = 330, FADE_TIME = 260, FLOAT_TIME = 1100 };

void play_receive(struct play *play, const struct wml *message)
{
    if (wml_is(message, "update"))
        wml_copy_children(play->queue, message, NULL);
    else
        wml_add_copy(play->queue, NULL, message);
}

static struct unit *unit_in(const struct play *play, const struct wml *cue, const char *key)
{
    return board_unit(play->mirror.board, (struct unit_id){ (uint32_t)wml_get_int(cue, key, 0) });
}

static void follow(struct play *play, struct hex hex)
{
    if (!camera_shows(&play->camera, hex, -play->camera.size / 2))
        camera_look_at(&play->camera, hex);
}

static void float_text(struct play *play, const struct unit *unit, uint32_t color, int delay,
                       const char *word, int amount)
{
    struct floater floater = { unit->hex, color, play->app->ui.now + delay };
    snprintf(floater.text, sizeof floater.text, amount ? "%s%+d" : "%s", word, amount);
    vec_push(&play->floaters, floater);
}

static int begin_move(struct play *play, const struct wml *cue)
{
    struct hex_vec path = { 0 };
    hex_read_path(cue, &path);
    int steps = int_max(0, (int)path.count - 1);
    if (steps)
        follow(play, path.items[steps]);
    vec_free(&path);
    const char *stopped = wml_get(cue, "stopped");
    if (*stopped)
        play_toast(play, *stopped == 'a'   ? "Ambushed!"
                         : *stopped == 's' ? "Unit sighted"
                                           : "The way is blocked");
    return steps * STEP_TIME;
}

static int begin_strike(struct play *play, const struct wml *cue)
{
    const struct unit *striker = unit_in(play, cue, "striker"),
                      *target = unit_in(play, cue, "target");
    if (!striker || !target)
        return 0;
    bool hits = wml_get_bool(cue, "hits", false);
    follow(play, target->hex);
    float_text(play, target, hits ? INK_BAD : INK_DIM, STRIKE_TIME / 2,
               !hits                                 ? "miss"
               : wml_get_bool(cue, "poisons", false) ? "poisoned "
               : wml_get_bool(cue, "slows", false)   ? "slowed "
                                                     : "",
               -wml_get_int(cue, "damage", 0));
    if (wml_get_int(cue, "drained", 0))
        float_text(play, striker, INK_GOOD, STRIKE_TIME / 2, "", wml_get_int(cue, "drained", 0));
    return STRIKE_TIME;
}

static void begin_turn(struct play *play, const struct wml *cue)
{
    int side = wml_get_int(cue, "side", 0);
    const struct unit *leader = board_leader(play->mirror.board, side);
    play->selected = (struct unit_id){ 0 };
    const char *own = wml_get(play->joined, "sides");
    if (ranges_contain(own, play->last_side))
        play->own_view = play->camera;
    play->last_side = side;
    if (!ranges_contain(own, side))
        return;
    play_toast(play, "Turn %s: side %d to move", wml_get(cue, "turn"), side);
    if (leader && (list_count(own) > 1 || play->own_view.size != play->camera.size))
        follow(play, leader->hex);
    else if (play->own_view.size)
        play->camera.scroll = play->own_view.scroll;
}

static void show(struct play *play, const struct wml *tag)
{
    if (wml_is(tag, "message"))
        play_open(play, DIALOG_STORY);
    else if (wml_is(tag, "scroll_to") && hex_is_somewhere(hex_read(tag)))
        camera_look_at(&play->camera, hex_read(tag));
    else if (wml_is(tag, "print") || wml_is(tag, "chat"))
        play_toast(play, "%s", wml_get_or(tag, "text", wml_get(tag, "message")));
}

static void take_answer(struct play *play, const struct wml *answer)
{
    play->awaits_answer = false;
    play->replay_runs &= wml_is(answer, "done") && !wml_get_bool(answer, "at_end", false);
    if (wml_is(answer, "refused"))
        play_toast(play, "Not possible: %s", wml_get(answer, "reason"));
    else if (wml_get_bool(answer, "at_end", false))
        play_toast(play, "The replay ends here");
    play_follow_up(play, wml_is(answer, "done"));
}

/* Returns how long the cue takes. */
static int begin(struct play *play, const struct wml *cue)
{
    const struct unit *unit = unit_in(play, cue, "unit");
    int amount = wml_get_int(cue, "amount", 0);
    if (wml_is(cue, "moved"))
        return begin_move(play, cue);
    if (wml_is(cue, "strike"))
        return begin_strike(play, cue);
    if (unit && list_contains("died,mustered", wml_tag(cue))) {
        follow(play, unit->hex);
        return FADE_TIME;
    }
    if (unit && wml_is(cue, "healed"))
        float_text(play, unit, amount < 0 ? INK_BAD : INK_GOOD, 0,
                   wml_get_bool(cue, "cured", false) ? "cured " : "", amount);
    else if (unit && wml_is(cue, "advanced"))
        float_text(play, unit, INK_GOLD, 0, "advances!", 0);
    else if (wml_is(cue, "turn_began"))
        begin_turn(play, cue);
    else if (wml_is(cue, "show"))
        show(play, wml_child_at(cue, 0));
    else if (wml_is(cue, "question") || wml_is(cue, "game_over"))
        play_open(play, DIALOG_STORY);
    else if (wml_is(cue, "done") || wml_is(cue, "refused"))
        take_answer(play, cue);
    else if (wml_is(cue, "saved"))
        play_toast(play, "Saved");
    else if (wml_is(cue, "error"))
        play_toast(play, "%.*s", (int)strcspn(wml_get(cue, "text"), "\n"), wml_get(cue, "text"));
    return 0;
}

static void look_around_once(struct play *play)
{
    const struct board *board = play->mirror.board;
    if (play->has_looked || !board->map.tiles || !board->units.count)
        return;
    const struct unit *leader = board_leader(board, play->mirror.viewer);
    camera_look_at(&play->camera, (leader ? leader : board->units.items[0])->hex);
    play->has_looked = true;
    play->last_side = board->current_side;
}

void timeline_advance(struct play *play)
{
    struct ui *ui = &play->app->ui;
    bool hurries = SDL_GetModState() & KMOD_SHIFT, was_busy = wml_child_count(play->queue);
    while (play->dialog != DIALOG_STORY && (hurries || ui->now >= play->cue_ends) &&
           (play->cue = wml_child_at(play->queue, play->next))) {
        play->next++;
        play->cue_began = ui->now;
        play->cue_ends =
            ui->now + (mirror_apply(&play->mirror, play->cue) ? 0 : begin(play, play->cue));
    }
    look_around_once(play);
    if (!play->cue) {
        wml_clear(play->queue);
        play->next = 0;
    }
    if (was_busy && play_may_command(play))
        log_info("turn %d: waiting for the orders of side %d", play->mirror.board->turn,
                 play->mirror.board->current_side);
    if (!play->cue && play->replay_runs && !play->awaits_answer)
        play_command(play, wml_new("step"));
    ui->wants_redraw |= play->cue && play->dialog != DIALOG_STORY;
}

static struct point between(struct point from, struct point to, double share)
{
    return (struct point){ (int)(from.x + (to.x - from.x) * share),
                           (int)(from.y + (to.y - from.y) * share) };
}

static double progress(const struct play *play)
{
    return fmin(0.999, (double)(play->app->ui.now - play->cue_began) /
                           (double)int_max(1, (int)(play->cue_ends - play->cue_began)));
}

static bool is_ranged(const struct unit *striker, const struct wml *cue)
{
    size_t weapon = (size_t)wml_get_int(cue, "weapon", 0);
    return weapon < striker->attacks.count &&
           !string_equal(striker->attacks.items[weapon].range, "melee");
}

struct pose timeline_pose(const struct play *play, const struct unit *unit)
{
    const struct wml *cue = play->cue;
    const struct camera *camera = &play->camera;
    struct pose pose = { camera_center_of(camera, unit->hex), 1,
                         unit->facing == SOUTH_WEST || unit->facing == NORTH_WEST };
    const struct unit *target = unit_in(play, cue, "target");
    struct hex_vec path = { 0 };
    if (unit == unit_in(play, cue, "unit") && wml_is(cue, "moved") && hex_read_path(cue, &path) &&
        path.count > 1) {
        double along = progress(play) * (double)(path.count - 1);
        struct hex from = path.items[(int)along], to = path.items[(int)along + 1];
        pose.center = between(camera_center_of(camera, from), camera_center_of(camera, to),
                              along - floor(along));
        pose.faces_west = to.x == from.x ? pose.faces_west : to.x < from.x;
    } else if (unit == unit_in(play, cue, "unit") && !wml_is(cue, "moved")) {
        pose.alpha = wml_is(cue, "died") ? 1 - progress(play) : progress(play);
    } else if (target && unit == unit_in(play, cue, "striker")) {
        pose.center = between(pose.center, camera_center_of(camera, target->hex),
                              sin(progress(play) * M_PI) * (is_ranged(unit, cue) ? 0.08 : 0.5));
        pose.faces_west =
            target->hex.x == unit->hex.x ? pose.faces_west : target->hex.x < unit->hex.x;
    } else if (unit == target && wml_get_bool(cue, "hits", false) && progress(play) > 0.5) {
        pose.center.x += (int)(sin(progress(play) * 40) * 3);
    }
    vec_free(&path);
    return pose;
}

static void draw_missile(const struct play *play)
{
    const struct unit *striker = unit_in(play, play->cue, "striker"),
                      *target = unit_in(play, play->cue, "target");
    if (!striker || !target || !is_ranged(striker, play->cue) || progress(play) > 0.55)
        return;
    cairo_t *cr = play->app->ui.cr;
    struct point from = camera_center_of(&play->camera, striker->hex),
                 to = camera_center_of(&play->camera, target->hex);
    struct point tail = between(from, to, progress(play) * 1.5),
                 head = between(from, to, progress(play) * 1.5 + 0.25);
    cairo_move_to(cr, tail.x, tail.y);
    cairo_line_to(cr, head.x, head.y);
    paint_color(cr, 0xfff0b0, 1);
    cairo_set_line_width(cr, 3);
    cairo_stroke(cr);
}

void timeline_draw_floaters(struct play *play)
{
    struct ui *ui = &play->app->ui;
    draw_missile(play);
    for (size_t i = play->floaters.count; i-- > 0;) {
        const struct floater *floater = &play->floaters.items[i];
        double age = (double)(ui->now - floater->born) / FLOAT_TIME;
        struct point at = camera_center_of(&play->camera, floater->hex);
        ui->wants_redraw = true;
        if (age >= 1)
            vec_remove(&play->floaters, i);
        else if (age >= 0)
            paint_tag(ui->cr, (struct point){ at.x, at.y - 18 - (int)(age * 55) }, 18,
                      floater->color, fmin(1, 2.5 * (1 - age)), floater->text);
    }
}
