/* aid/marshal/field.h: the position, laid out for trying many plans on it. A plan gives each
 * soldier one of its options. It points into the board, so it lasts only until the next order. */
#pragma once
#include "aid/duel.h"
#include "aid/marshal/marshal.h"

/* Sets of foes are bit masks, so only the nearest count. */
enum { MAX_FOES = 64, NO_TARGET = -1 };

struct option {
    int cell;
    int target; /* a foe, or NO_TARGET */
    const struct duel *duel;
    float value;   /* what does not depend on the rest of the plan */
    float promise; /* a guess at the whole; options are sorted by it */
    int healing;   /* there, at the start of the next turn */
};

struct choice {
    const struct option *option;
    float rank; /* among the attacks on one target, the lowest goes first */
};

/* A unit of marshal's side or of an ally's. */
struct soldier {
    const struct unit *unit;
    struct worth worth;
    int cell;  /* where it stands now */
    int heals; /* its neighbours, by so much */
    struct option *options;
    int option_count;
    bool is_engaged;           /* some option lies within a foe's reach */
    const struct blow **blows; /* see reply.c */

    struct choice choice;
    float alive, hitpoints, healing; /* after the plan's attacks; `hitpoints` if it lives */
};

struct foe {
    const struct unit *unit;
    struct worth worth;
    float presence;
    bool is_in_view;
    int healing;
    struct zone *zone; /* see zones.c */

    const struct duel *fought; /* the plan's last attack on it */
    float alive, hitpoints, vigour;
};

/* One hex of the map, or of its border. */
struct spot {
    uint64_t reached_by; /* the foes that can get here, as the plan stands */
    uint64_t open_to;    /* those that could if nobody stood in their way */
    uint64_t watched_by; /* those whose reach a soldier here would change */
    struct soldier *planned, *standing;
    int controllers; /* soldiers whose zone of control it is in */
};

struct field {
    struct marshal *marshal;
    const struct board *board;
    struct arena *arena;
    struct spot *spots;
    int steps[2][DIRECTION_COUNT]; /* from a cell to its neighbours, in even and odd columns */
    struct soldier *soldiers;
    struct foe foes[MAX_FOES];
    int soldier_count, foe_count;
    uint64_t unsettled; /* foes whose reach has to be worked out again */
    struct prize {
        int cell;
        float value;
    } * prizes; /* villages that a foe might take */
    int prize_count;
};

static inline struct hex field_hex(const struct field *field, int cell)
{
    return (struct hex){ cell % (field->board->map.width + 2),
                         cell / (field->board->map.width + 2) };
}

static inline const int *field_steps(const struct field *field, int cell)
{
    return field->steps[field_hex(field, cell).x & 1];
}

#define each_soldier(soldier_, field)                  \
    for (struct soldier *soldier_ = (field)->soldiers; \
         soldier_ < (field)->soldiers + (field)->soldier_count; soldier_++)
/* Visits the numbers of a mask's bits as `int bit`. */
#define each_bit(bit, mask)                                                 \
    for (uint64_t bit##_left = (mask), bit;                                 \
         bit##_left && (bit = (uint64_t)__builtin_ctzll(bit##_left), true); \
         bit##_left &= bit##_left - 1)

/* field.c: every soldier has its options, and none has chosen. */
struct field *field_lay_out(struct arena *arena, struct marshal *marshal) RETURNS_NONNULL;

/* ---- zones.c ---- */

void zone_survey(struct field *field, int foe);
/* Gives the soldier a choice whose hex is free, or with a NULL option takes it off the field. */
void field_assign(struct field *field, struct soldier *soldier, struct choice choice);
/* Brings `reached_by` up to date. */
void zones_settle(struct field *field);

/* ---- reply.c ---- */

/* What the soldier is worth if it is left alone until its next turn. */
float soldier_worth(const struct soldier *soldier);
/* What the foes gain by their best attacks on the plan, and by the villages that it leaves open. */
float reply_cost(struct field *field);
/* What they would gain from the soldier if it stood there, and nobody hindered them. */
float reply_cost_alone(struct field *field, struct soldier *soldier, int cell);

/* ---- appraise.c ---- */

float plan_appraise(struct field *field);
/* What one attack gains, on its own. */
float attack_appraise(struct field *field, struct soldier *soldier, const struct option *option);

/* ---- search.c ---- */

/* A choice that outlasts its field. */
struct intent {
    struct unit_id unit, target;
    struct hex hex;
    int weapon;
    float rank, kills;
};
struct intent_vec VEC(struct intent);

/* Replaces `plan`, from which it starts, by the best that it finds with so much work. */
void plan_search(struct field *field, struct intent_vec *plan, int64_t work);
