/* aid/marshal/weights.h: the numbers that marshal thinks with. Values are in gold. They are set in
 * data/ai/marshal, which says what each means, and tuned by tests/arena/tune. */
#pragma once

// clang-format off
#define MARSHAL_WEIGHTS(X) \
    X(effort) X(blunder) X(life) X(leader) X(enemy_leader) X(experience) X(poison) X(healing) \
    X(aggression) X(caution) X(any_victim) X(retaliation) X(support) X(breakthrough) X(ghost) \
    X(village) X(enemy_village) X(raid) X(errand) X(village_call) X(enemy_call) X(leader_call) \
    X(rest_call) X(crowding) X(advance) X(boldness) X(haste) X(daylight) X(dread) X(cover) \
    X(unseen) X(homing) X(thrift) X(pace) X(scouting) X(variety) X(toughness)
// clang-format on

struct weights {
#define DECLARE(name) float name;
    MARSHAL_WEIGHTS(DECLARE)
#undef DECLARE
};
