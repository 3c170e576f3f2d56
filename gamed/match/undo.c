#include "gamed/match/undo.h"

#include "gamed/match/statistics.h"
#include "gamed/scenario/scenario.h"

struct undo_step {
    struct unit *before; /* on the map or a recall list; NULL for a recruit */
    struct unit_id id;
    int gold, village_owner;
    struct hex village;
    struct wml *handlers; /* [on_undo] */
};

struct undo_stack {
    struct VEC(struct undo_step) steps;
    struct undo_step open;
    bool is_open;
};

static void step_free(struct undo_step *step)
{
    unit_free(step->before);
    wml_free(step->handlers);
    *step = (struct undo_step){ 0 };
}

static void clear(struct undo_stack *stack)
{
    vec_each (step, &stack->steps)
        step_free(step);
    stack->steps.count = 0;
    step_free(&stack->open);
    stack->is_open = false;
}

struct undo_stack *undo_new(void)
{
    return xcalloc(1, sizeof(struct undo_stack));
}

void undo_free(struct undo_stack *stack)
{
    clear(stack);
    vec_free(&stack->steps);
    free(stack);
}

void game_forbid_undo(struct game *game)
{
    clear(game->undo);
}

bool game_can_undo(const struct game *game)
{
    return game->undo->steps.count;
}

void game_on_undo(struct game *game, const struct wml *actions)
{
    if (game->undo->is_open)
        wml_add_copy(game->undo->open.handlers, NULL, actions);
}

void undo_prepare(struct game *game, const struct unit *unit)
{
    struct undo_stack *stack = game->undo;
    const struct side *side = board_side(game->board, game->board->current_side);
    if (stack->is_open || !side) { /* an order within an order */
        clear(stack);
        return;
    }
    stack->open = (struct undo_step){ unit ? unit_copy(unit) : NULL, .gold = side->gold,
                                      .village = HEX_NOWHERE, .handlers = wml_new("handlers") };
    stack->is_open = true;
}

void undo_note_village(struct game *game, struct hex hex)
{
    game->undo->open.village = hex;
    game->undo->open.village_owner = board_village_owner(game->board, hex);
}

void undo_commit(struct game *game, struct unit_id id)
{
    struct undo_stack *stack = game->undo;
    if (!stack->is_open)
        return;
    stack->open.id = id;
    vec_push(&stack->steps, stack->open);
    stack->open = (struct undo_step){ 0 };
    stack->is_open = false;
}

void undo_last(struct game *game)
{
    struct board *board = game->board;
    struct undo_step step = game->undo->steps.items[--game->undo->steps.count];
    struct unit *unit = board_unit(board, step.id);
    if (unit && step.before && hex_is_somewhere(step.before->hex)) {
        if (!board_unit_at(board, step.before->hex))
            board_move(board, unit, step.before->hex);
        unit->moves = step.before->moves;
        unit->facing = step.before->facing;
        unit->destination = HEX_NOWHERE;
    } else {
        if (unit) {
            statistics_count(game, unit->side, step.before ? "recalls" : "recruits", unit, -1);
            unit_free(board_extract(board, unit));
        }
        if (step.before)
            board_place_on_recall(board, unit_copy(step.before));
        board_side(board, board->current_side)->gold = step.gold;
    }
    board_set_village_owner(board, step.village, step.village_owner);
    wml_each_child (actions, step.handlers)
        scenario_run(game, actions);
    step_free(&step);
}
