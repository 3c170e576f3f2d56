/* The commands of keys and menus: when each is open to the player, and what it does. */
#include "proto/rules/recruit.h"
#include "proto/rules/vision.h"
#include "proto/wire/messages.h"
#include "renderd/play/play.h"

enum { PART = -1, FIRST_SCENARIO_ITEM = COMMAND_COUNT };

/* The unit that a command is about: under the pointer, or else the selected one. */
static const struct unit *subject_of(const struct play *play)
{
    const struct unit *unit = board_unit_at(play->mirror.board, play->menu_hex);
    return unit ? unit : play_selected(play);
}

static bool is_own(const struct play *play, const struct unit *unit)
{
    return unit && unit->side == play->mirror.board->current_side && play_may_command(play);
}

static bool can_move(const struct play *play, const struct unit *unit)
{
    return unit->side == play->mirror.viewer && unit->moves > 0 && !unit->hidden &&
           !unit_is_petrified(unit) && !play_is_resting(play, unit);
}

int play_unmoved_count(const struct play *play)
{
    int count = 0;
    board_each_unit (unit, play->mirror.board)
        count += can_move(play, unit) && unit->moves == unit->max_moves;
    return count;
}

static bool can_muster(const struct play *play, bool recalls)
{
    const struct board *board = play->mirror.board;
    if (!play_may_command(play) ||
        (recalls && !board_side(board, board->current_side)->recalls.count))
        return false;
    board_each_unit (unit, board)
        if (unit->side == board->current_side && unit->can_recruit &&
            map_terrain(&board->map, unit->hex)->is_keep &&
            (recalls || *recruit_types(board, unit)))
            return true;
    return false;
}

bool play_can(const struct play *play, enum command command)
{
    const struct unit *selected = play_selected(play);
    bool may = play_may_command(play);
    switch (command) {
    case COMMAND_END_TURN:
        return may || (play->ending && !play_is_replay(play));
    case COMMAND_SURRENDER:
    case COMMAND_CLEAR_LABELS:
        return may;
    case COMMAND_DELEGATE:
    case COMMAND_SAVE:
        return may && !play->ending && !play_is_shared(play);
    case COMMAND_SAY:
    case COMMAND_SAY_TO_TEAM:
    case COMMAND_SEATS:
        return play_is_shared(play);
    case COMMAND_UNIT_DONE:
    case COMMAND_HOLD:
        return is_own(play, selected);
    case COMMAND_CONTINUE_MOVE:
        return is_own(play, subject_of(play)) && hex_is_somewhere(subject_of(play)->destination) &&
               subject_of(play)->moves;
    case COMMAND_UNDO:
        return may && play->mirror.can_undo;
    case COMMAND_REDO:
        return may && wml_child_count(play->redoable);
    case COMMAND_RECRUIT:
    case COMMAND_RECALL:
        return can_muster(play, command == COMMAND_RECALL);
    case COMMAND_RECRUIT_AGAIN:
        return can_muster(play, false) && *play->last_recruit;
    case COMMAND_RENAME:
        return is_own(play, subject_of(play)) &&
               !wml_get_bool(subject_of(play)->details, "unrenamable", false);
    case COMMAND_UNIT_PAGE:
        return subject_of(play);
    case COMMAND_TERRAIN_PAGE:
        return hex_is_somewhere(play->menu_hex) &&
               !vision_shrouded(play->mirror.board, play->mirror.viewer, play->menu_hex);
    case COMMAND_LABEL:
    case COMMAND_TEAM_LABEL:
        return may && hex_is_somewhere(play->menu_hex);
    case COMMAND_OBJECTIVES:
    case COMMAND_STATISTICS:
        return !wml_child(play->queue, "question");
    default:
        return true;
    }
}

static void select_and_show(struct play *play, const struct unit *unit)
{
    if (!unit)
        return;
    play_select(play, unit);
    camera_look_at(&play->camera, unit->hex);
}

static void select_next(struct play *play, int step)
{
    const struct unit_vec *units = &play->mirror.board->units;
    int count = (int)units->count, from = step > 0 ? -1 : count;
    for (int i = 0; i < count; i++)
        from = units->items[i]->id.value == play->selected.value ? i : from;
    for (int i = 1; i <= count; i++) {
        const struct unit *unit = units->items[(from + step * i + count) % count];
        if (can_move(play, unit)) {
            select_and_show(play, unit);
            return;
        }
    }
}

static void toggle_rest(struct play *play, struct id_vec *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i].value == play->selected.value) {
            vec_remove(list, i);
            return;
        }
    }
    vec_push(list, play->selected);
    struct unit_id rested = play->selected;
    select_next(play, 1);
    if (play->selected.value == rested.value)
        play_select(play, NULL);
}

static void ask_about(struct play *play, enum dialog dialog, enum command command)
{
    play_open(play, dialog);
    play->asked_for = command;
    if (command == COMMAND_RENAME) {
        play->selected = subject_of(play)->id;
        field_set(&play->sheet.field, translated(play_selected(play)->name));
    }
    if (command == COMMAND_SAVE)
        field_set(&play->sheet.field,
                  ui_format(&play->app->ui, _("%s, turn %d"), tr(play->joined, "name"),
                            play->mirror.board->turn));
}

static void end_turn(struct play *play)
{
    if (play->ending)
        ending_go_on(play);
    else if (!play->has_acted && play->app->preferences.confirms_end_turn &&
             play_unmoved_count(play))
        ask_about(play, DIALOG_CONFIRM, COMMAND_END_TURN);
    else
        play_command(play, message_order("end_turn"));
}

static void flip(struct play *play, bool *preference)
{
    *preference ^= true;
    app_keep_preferences(play->app);
}

static bool give_order(struct play *play, enum command command)
{
    if (command == COMMAND_END_TURN)
        end_turn(play);
    else if (command == COMMAND_DELEGATE)
        play_command(play, wml_new("delegate_turn"));
    else if (command == COMMAND_CONTINUE_MOVE)
        play_continue_move(play, subject_of(play));
    else if (command == COMMAND_UNDO || command == COMMAND_CLEAR_LABELS)
        play_command(play, message_order(command == COMMAND_UNDO ? "undo" : "erase_labels"));
    else if (command == COMMAND_REDO)
        play_command(play,
                     wml_copy(wml_child_at(play->redoable, wml_child_count(play->redoable) - 1)));
    else if (command == COMMAND_RECRUIT_AGAIN)
        play_command(play, message_recruit(play->last_recruit, play->menu_hex));
    else
        return false;
    return true;
}

static bool change_view(struct play *play, enum command command)
{
    struct rect view = play->camera.view;
    if (command == COMMAND_ZOOM_IN || command == COMMAND_ZOOM_OUT)
        camera_zoom_by(&play->camera, command == COMMAND_ZOOM_IN ? 1 : -1,
                       (struct point){ view.x + view.w / 2, view.y + view.h / 2 });
    else if (command == COMMAND_ZOOM_RESET)
        camera_zoom_to(&play->camera, play->app->ui.scale);
    else if (command == COMMAND_GRID || command == COMMAND_ELLIPSES)
        flip(play, command == COMMAND_GRID ? &play->app->preferences.grid
                                           : &play->app->preferences.ellipses);
    else if (command == COMMAND_ACCELERATE)
        play_toast(play, "%s",
                   (play->is_accelerated ^= true) ? _("Animations are hurried")
                                                  : _("Animations run at their usual speed"));
    else if ((command == COMMAND_ENEMY_REACH || command == COMMAND_BEST_ENEMY_REACH) &&
             play->threat)
        threat_hide(play);
    else if (command == COMMAND_ENEMY_REACH || command == COMMAND_BEST_ENEMY_REACH)
        threat_show(play, command == COMMAND_BEST_ENEMY_REACH);
    else if (command == COMMAND_NEXT_UNIT || command == COMMAND_PREVIOUS_UNIT)
        select_next(play, command == COMMAND_NEXT_UNIT ? 1 : -1);
    else if (command == COMMAND_LEADER)
        select_and_show(play, board_leader(play->mirror.board, int_max(1, play->mirror.viewer)));
    else
        return false;
    return true;
}

void play_do(struct play *play, enum command command)
{
    static const enum dialog dialogs[COMMAND_COUNT] = {
        [COMMAND_RECRUIT] = DIALOG_RECRUIT,   [COMMAND_RECALL] = DIALOG_RECALL,
        [COMMAND_SIDES] = DIALOG_SIDES,       [COMMAND_UNITS] = DIALOG_UNITS,
        [COMMAND_LOG] = DIALOG_LOG,           [COMMAND_RENAME] = DIALOG_PROMPT,
        [COMMAND_LABEL] = DIALOG_PROMPT,      [COMMAND_TEAM_LABEL] = DIALOG_PROMPT,
        [COMMAND_FIND] = DIALOG_PROMPT,       [COMMAND_SAVE] = DIALOG_PROMPT,
        [COMMAND_SURRENDER] = DIALOG_CONFIRM, [COMMAND_BY_NAME] = DIALOG_PROMPT,
        [COMMAND_SAY] = DIALOG_PROMPT,        [COMMAND_SAY_TO_TEAM] = DIALOG_PROMPT,
        [COMMAND_SEATS] = DIALOG_SEATS,
    };
    struct app *app = play->app;
    if (!play_can(play, command) || give_order(play, command) || change_view(play, command) ||
        app_obey(app, command))
        return;
    if (dialogs[command])
        ask_about(play, dialogs[command], command);
    else if (command == COMMAND_UNIT_DONE || command == COMMAND_HOLD)
        toggle_rest(play, command == COMMAND_HOLD ? &play->holding : &play->resting);
    else if (command == COMMAND_UNIT_PAGE)
        help_open(app, ui_format(&app->ui, "unit_%s", subject_of(play)->type->id));
    else if (command == COMMAND_TERRAIN_PAGE)
        help_open(app, ui_format(&app->ui, "terrain_%s",
                                 wml_get(map_terrain(&play->mirror.board->map, play->menu_hex)->cfg,
                                         "id")));
    else if (command == COMMAND_OBJECTIVES || command == COMMAND_STATISTICS)
        play_ask(play, commands[command].id, HEX_NOWHERE);
    else if (command == COMMAND_LEAVE)
        app_leave_game(play->app);
}

static void add_commands(struct play *play, const int *list, size_t count, bool hides_closed)
{
    struct ui *ui = &play->app->ui;
    for (const int *command = list; command < list + count; command++) {
        if (*command == PART)
            ui_menu_part(ui);
        else if (!hides_closed || play_can(play, *command))
            ui_menu_add(ui, *command, _(commands[*command].label),
                        chord_name(play->app->preferences.keys[*command]).text,
                        play_can(play, *command));
    }
}

void play_open_menu(struct play *play, struct rect anchor, bool of_actions)
{
    static const int game[] = { COMMAND_OBJECTIVES,  COMMAND_STATISTICS, COMMAND_SIDES,
                                COMMAND_UNITS,       COMMAND_LOG,        PART,
                                COMMAND_SAVE,        COMMAND_LOAD,       PART,
                                COMMAND_PREFERENCES, COMMAND_HELP,       PART,
                                COMMAND_SURRENDER,   COMMAND_LEAVE,      COMMAND_QUIT };
    static const int actions[] = { COMMAND_RECRUIT,
                                   COMMAND_RECALL,
                                   PART,
                                   COMMAND_UNDO,
                                   COMMAND_REDO,
                                   PART,
                                   COMMAND_NEXT_UNIT,
                                   COMMAND_LEADER,
                                   COMMAND_FIND,
                                   PART,
                                   COMMAND_ENEMY_REACH,
                                   COMMAND_BEST_ENEMY_REACH,
                                   COMMAND_GRID,
                                   COMMAND_ACCELERATE,
                                   COMMAND_CLEAR_LABELS,
                                   PART,
                                   COMMAND_DELEGATE,
                                   COMMAND_END_TURN };
    play->menu_hex = HEX_NOWHERE;
    ui_menu_open(&play->app->ui, play, anchor);
    static const int talking[] = { COMMAND_SAY, COMMAND_SAY_TO_TEAM, COMMAND_SEATS, PART };
    add_commands(play, talking, of_actions ? 0 : COUNT_OF(talking), true);
    add_commands(play, of_actions ? actions : game, of_actions ? COUNT_OF(actions) : COUNT_OF(game),
                 false);
}

void play_open_hex_menu(struct play *play, const struct wml *scenario_items)
{
    static const int mustering[] = { COMMAND_RECRUIT, COMMAND_RECALL, PART };
    static const int rest[] = { PART,
                                COMMAND_CONTINUE_MOVE,
                                COMMAND_UNIT_PAGE,
                                COMMAND_RENAME,
                                COMMAND_TERRAIN_PAGE,
                                COMMAND_LABEL,
                                PART,
                                COMMAND_UNDO,
                                COMMAND_REDO,
                                COMMAND_END_TURN };
    struct ui *ui = &play->app->ui;
    const struct board *board = play->mirror.board;
    ui_menu_open(ui, play, (struct rect){ ui->mouse.x + 2, ui->mouse.y + 2 });
    if (map_terrain(&board->map, play->menu_hex)->is_castle)
        add_commands(play, mustering, COUNT_OF(mustering), true);
    for (size_t i = 0; i < wml_child_count(scenario_items); i++)
        ui_menu_add(ui, FIRST_SCENARIO_ITEM + (int)i,
                    tr(wml_child_at(scenario_items, i), "description"), "", true);
    add_commands(play, rest, COUNT_OF(rest), true);
}

static void raise_menu_item(struct play *play, const struct wml *item)
{
    struct wml *command = message_order("fire_event"), *order = wml_ensure(command, "fire_event");
    wml_copy_attrs(order, item, "raise");
    hex_write(play->menu_hex, wml_add(order, "source"));
    play_command(play, command);
}

void play_take_commands(struct play *play)
{
    struct ui *ui = &play->app->ui;
    int chosen;
    if (ui_menu_chosen(ui, play, &chosen)) {
        if (chosen < FIRST_SCENARIO_ITEM)
            play_do(play, (enum command)chosen);
        else
            raise_menu_item(play, wml_child_at(play->told, (size_t)(chosen - FIRST_SCENARIO_ITEM)));
    }
    for (enum command command = 0; command < COMMAND_PREFERENCES && ui->input.key && !ui->focus;
         command++) {
        if (ui->input.key != play->app->preferences.keys[command] || ui->is_blocked)
            continue;
        play->menu_hex = play->hover;
        if (play_can(play, command) && ui_pressed(ui, ui->input.key))
            play_do(play, command);
    }
    bool is_watching = !play->mirror.waiting && !play->ending && !play_is_replay(play) &&
                       (play->cue || !play_is_shared(play));
    if ((play_selected(play) || play->threat || ui->focus || is_watching) &&
        ui_pressed(ui, SDLK_ESCAPE)) {
        play_select(play, NULL);
        threat_hide(play);
        play->skips_moves = is_watching;
        ui->focus = 0;
    }
}
