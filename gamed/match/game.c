/* Making a game from its start, and writing it as a snapshot that is a start again. */
#include "gamed/match/journal.h"
#include "gamed/match/orders.h"
#include "gamed/match/statistics.h"
#include "gamed/match/undo.h"
#include "gamed/scenario/ai/config.h"
#include "gamed/scenario/scenario.h"
#include "proto/base/atom.h"
#include "proto/rules/filter.h"
#include "proto/rules/vision.h"

enum { SNAPSHOT_FORMAT = 1 };

static bool read_map(struct game *game, const struct wml *start, struct error *err)
{
    struct text text = { 0 };
    struct map map = { 0 };
    bool read = content_read_map(game->content, start, &text, err) &&
                map_parse(&map, game->rules, text_string(&text), err);
    if (read)
        board_set_map(game->board, &map);
    text_free(&text);
    return read || error_wrap(err, "the map of '%s'", wml_get(start, "id"));
}

static void read_time(struct game *game, const struct wml *start)
{
    struct board *board = game->board;
    board->turn = int_max(1, wml_get_int(start, "turn_at", 1));
    board->turn_limit = int_max(-1, wml_get_int(start, "turns", -1));
    board->liminal_bonus = wml_get_int(start, "liminal_bonus", board->liminal_bonus);
    schedule_read(&board->schedule, start);
    int times = (int)board->schedule.times.count;
    const char *random = wml_get(start, "random_start_time");
    struct string_list choices = string_split(game->scratch, random, ',', 0);
    if (times && wml_get_bool(start, "random_start_time", false))
        board->schedule.current = dice_range(game_dice(game), 0, times - 1);
    else if (times && slice_leading_int(slice_of(random), 0) > 0)
        board->schedule.current =
            int_max(
                0,
                slice_leading_int(
                    slice_of(choices.items[dice_range(game_dice(game), 0, (int)choices.count - 1)]),
                    1) -
                    1) %
            times;
}

static void read_side(struct game *game, struct side *side, const struct wml *cfg)
{
    struct board *board = game->board;
    side_read(board, side, cfg);
    wml_append(side->variables, wml_child(cfg, "variables"));
    ai_config_replace(game, side, cfg);
    vision_read(board, side->number, SIGHT_EXPLORED, wml_get(cfg, "shroud_data"));
    vision_read(board, side->number, SIGHT_IN_VIEW, wml_get(cfg, "fog_data"));
    vision_read(board, side->number, SIGHT_FOG_LIFTED, wml_get(cfg, "fog_lifted"));
    struct hex_vec lifted = { 0 };
    if (wml_child(cfg, "fog_override"))
        hexes_find(board, wml_child(cfg, "fog_override"), true, &lifted);
    vec_each (hex, &lifted)
        vision_mark(board, side->number, *hex, SIGHT_FOG_LIFTED, true);
    vec_free(&lifted);
    side->recruit = atom_list_add(side->recruit, wml_get(cfg, "previous_recruits"));
    wml_each (village, cfg, "village") {
        struct hex_vec hexes = { 0 };
        hex_read_path(village, &hexes);
        vec_each (hex, &hexes)
            board_set_village_owner(board, *hex, side->number);
        vec_free(&hexes);
    }
}

/* A leader is written as [leader], or with its keys in the [side] itself. */
static bool spawn_leader(struct game *game, int side, const struct wml *cfg, struct error *err)
{
    struct wml *leader = wml_copy(cfg);
    if (wml_is(cfg, "side")) {
        wml_remove_all(leader, "ai");
        wml_remove_all(leader, "variables");
        wml_remove_all(leader, "veterans");
        wml_unset(leader, "recall_cost");
        wml_unset(leader, "hidden");
    }
    wml_set_bool(leader, "canrecruit", wml_get_bool(cfg, "canrecruit", true));
    wml_set(leader, "placement", wml_get_or(cfg, "placement", "map,leader"));
    bool spawned = game_spawn(game, side, leader, false, err).value;
    wml_free(leader);
    return spawned;
}

/* They come first, since a leader or a [unit] with a veteran's id= is that veteran. */
static void welcome_veterans(struct game *game, int side, const struct wml *cfg)
{
    wml_each (unit, wml_child(cfg, "veterans"), "unit") {
        struct error err;
        if (!game_spawn(game, side, unit, false, &err).value)
            game_report(game, &err);
    }
}

static bool spawn_units(struct game *game, int side, const struct wml *cfg, struct error *err)
{
    welcome_veterans(game, side, cfg);
    bool spawned = !*wml_get(cfg, "type") || string_equal(wml_get(cfg, "type"), "null") ||
                   wml_get_bool(cfg, "no_leader", false) || spawn_leader(game, side, cfg, err);
    wml_each (leader, cfg, "leader")
        spawned = spawned && spawn_leader(game, side, leader, err);
    wml_each (unit, cfg, "unit")
        spawned = spawned && game_spawn(game, side, unit, false, err).value;
    return spawned;
}

static bool read_sides(struct game *game, const struct wml *start, struct error *err)
{
    wml_each (cfg, start, "side") {
        struct side *side = board_add_side(game->board);
        if (!side)
            return wml_error(err, cfg, "a scenario can have at most %d sides", MAX_SIDES);
        read_side(game, side, cfg);
    }

    scenario_load_scripts(game, start);
    int number = 0;
    wml_each (cfg, start, "side")
        if (!spawn_units(game, ++number, cfg, err))
            return false;
    return true;
}

static void resume(struct game *game, const struct wml *snapshot)
{
    game->phase = PHASE_PLAY;
    game->board->current_side =
        int_clamp(wml_get_int(snapshot, "current_side", 1), 1, (int)game->board->sides.count);
    game->board->last_unit_id = (uint32_t)wml_get_int(snapshot, "next_underlying_unit_id", 0);
    *game->turn =
        (struct turn_state){ .side_has_begun = wml_get_bool(snapshot, "init_side_done", false),
                             .turn_has_begun = !wml_get_bool(snapshot, "it_is_a_new_turn", true),
                             .heals = wml_get_bool(snapshot, "do_healing", false) };
    ai_config_start_micro_ais(game);
}

struct game *game_new(struct content *content, const struct wml *start, struct game_host host,
                      struct error *err)
{
    if (wml_get_int(start, "snapshot_format", 0) > SNAPSHOT_FORMAT) {
        error_format(err, "this game was saved by a newer version of Hexmarch");
        return NULL;
    }
    struct game *game = xmalloc(sizeof *game);
    *game = (struct game){ .content = content,
                           .rules = ruleset_new(content_root(content)),
                           .host = host,
                           .scratch = arena_new(),
                           .settings = wml_new("settings"),
                           .test_result = TEST_UNDECIDED,
                           .turn = xcalloc(1, sizeof *game->turn),
                           .journal = journal_new(start),
                           .undo = undo_new() };
    game->board = board_new(game->rules);
    game->board->experience_modifier = wml_get_int(start, "experience_modifier", 100);
    game->board->last_unit_id =
        (uint32_t)int_max(0, wml_get_int(start, "next_underlying_unit_id", 0));
    game->board->reduced_luck = string_equal(wml_get(start, "random_mode"), "biased");
    game->turn->heals = wml_get_bool(start, "do_healing", false);
    wml_copy_attrs(game->settings, start, NULL);
    wml_unset(game->settings, "map_data");
    wml_each_child (child, start) {
        if (list_contains("multiplayer,story,modify_unit_type,setup,absent", wml_tag(child)))
            wml_add_copy(game->settings, NULL, child);
        if (wml_is(child, "modify_unit_type"))
            unit_type_modify(game->rules, child);
    }
    game->statistics = statistics_new(start);
    scenario_open(game, start);
    read_time(game, start);
    if (!read_map(game, start, err) || !read_sides(game, start, err)) {
        game_free(game);
        return NULL;
    }
    scenario_furnish(game, start);
    if (wml_has(start, "snapshot_format"))
        resume(game, start);
    return game;
}

void game_free(struct game *game)
{
    if (!game)
        return;
    scenario_close(game);
    undo_free(game->undo);
    journal_free(game->journal);
    board_free(game->board);
    ruleset_free(game->rules);
    arena_free(game->scratch);
    wml_free(game->settings);
    wml_free(game->ending);
    wml_free(game->statistics);
    free(game->turn);
    free(game);
}

static void write_sight(const struct board *board, int side, unsigned bit, const char *key,
                        struct wml *cfg)
{
    struct text text = { 0 };
    vision_write(board, side, bit, &text);
    if (strchr(text_string(&text), '1'))
        wml_set(cfg, key, text_string(&text));
    text_free(&text);
}

static void write_side(const struct board *board, const struct side *side, struct wml *cfg)
{
    side_write(side, cfg);
    write_sight(board, side->number, SIGHT_EXPLORED, "shroud_data", cfg);
    write_sight(board, side->number, SIGHT_IN_VIEW, "fog_data", cfg);
    write_sight(board, side->number, SIGHT_FOG_LIFTED, "fog_lifted", cfg);
    wml_add_copy(cfg, "variables", side->variables);
    wml_add_copy(cfg, NULL, side->ai);
    vec_each (village, &board->villages)
        if (board_village_owner(board, *village) == side->number)
            hex_write(*village, wml_add(cfg, "village"));
    board_each_unit (unit, board)
        if (unit->side == side->number)
            unit_write(unit, wml_add(cfg, "unit"));
    vec_each (veteran, &side->recalls)
        unit_write(*veteran, wml_add(cfg, "unit"));
}

struct wml *game_snapshot(struct game *game)
{
    const struct board *board = game->board;
    struct wml *snapshot = wml_new("snapshot");
    wml_append(snapshot, game->settings);
    wml_unset(snapshot, "random_start_time");
    wml_unset(snapshot, "journal_position");
    wml_remove_all(snapshot, "story");
    wml_add_copy(snapshot, NULL, game->statistics);
    wml_set_int(snapshot, "snapshot_format", SNAPSHOT_FORMAT);
    wml_set_int(snapshot, "turn_at", board->turn);
    wml_set_int(snapshot, "turns", board->turn_limit);
    wml_set_int(snapshot, "current_side", board->current_side);
    wml_set_int(snapshot, "next_underlying_unit_id", board->last_unit_id);
    wml_set_bool(snapshot, "init_side_done", game->turn->side_has_begun);
    wml_set_bool(snapshot, "it_is_a_new_turn", !game->turn->turn_has_begun);
    wml_set_bool(snapshot, "do_healing", game->turn->heals);
    journal_write(game->journal, snapshot);
    struct text map = { 0 };
    map_write(&board->map, &map);
    wml_set(snapshot, "map_data", text_string(&map));
    text_free(&map);
    schedule_write(&board->schedule, snapshot);
    board_each_side (side, board)
        write_side(board, side, wml_add(snapshot, "side"));
    scenario_write(game, snapshot);
    return snapshot;
}
