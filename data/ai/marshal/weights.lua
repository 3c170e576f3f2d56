-- What marshal thinks with. tests/arena/tune rewrites the numbers. Worths are in gold.
return {
    life = 0.4909, -- the share of a unit's price that stays until its last hit point
    leader = 221.9, -- its own leader's life
    enemy_leader = 187.9,
    experience = 0.7355, -- the share of an advancement's gain that counts on the way to it
    poison = 12.06, -- in hit points
    healing = 0.8504, -- how much of the next turn's healing counts
    aggression = 1.313, -- harm done, against harm taken
    caution = 0.9319, -- how much of the enemy's best reply counts
    any_victim = 0.1553, -- and of its best attack on each unit, whatever else it does
    retaliation = 0.8461, -- how much the enemy minds being struck back
    support = 0.418, -- how far the balance of nearby forces changes caution
    breakthrough = 0.2673, -- that the leader's guards will not hold
    ghost = 0.4746, -- that an enemy is still where it was a turn ago
    village = 5.995, -- taking a free one
    enemy_village = 9.6,
    raid = 0.6097, -- that an open village will be taken
    errand = 1.217, -- a turn's march toward a village
    village_call = 5.733, -- how loudly each kind of goal asks for a unit
    enemy_call = 1.486,
    leader_call = 0.7423,
    rest_call = 15.02,
    crowding = 0.5375, -- what is left of an enemy's call once a unit has answered it
    advance = 0.9593, -- a turn's march toward the enemy
    boldness = 0.9827, -- the power of the armies' ratio by which that grows
    haste = 2.976, -- and how much it grows by the last turn
    daylight = 1.288, -- the weight of the time of day in an army's strength
    dread = 1.321, -- standing where the enemy holds sway
    cover = 0.999, -- good ground, even out of reach
    unseen = 6.416, -- the troops presumed for each of the enemy's villages under fog
    homing = 2.476, -- the leader's being a turn nearer to a keep
    thrift = 1.456, -- in recruiting, the powers of price,
    toughness = 0.748, -- of staying power
    pace = 1.131, -- and of speed,
    scouting = 0.4932, -- which counts for more while villages are free
    variety = 0.8922, -- against more of the same
}
