-- What marshal thinks with. tests/arena/tune rewrites the numbers. Worths are in gold.
return {
    life = 0.45, -- the share of a unit's price that stays until its last hit point
    leader = 300, -- its own leader's life
    enemy_leader = 150,
    experience = 0.6, -- the share of an advancement's gain that counts on the way to it
    poison = 12, -- in hit points
    healing = 0.8, -- how much of the next turn's healing counts
    aggression = 1.1, -- harm done, against harm taken
    caution = 0.7, -- how much of the enemy's best reply counts
    any_victim = 0.15, -- and of its best attack on each unit, whatever else it does
    retaliation = 0.7, -- how much the enemy minds being struck back
    support = 0.6, -- how far the balance of nearby forces changes caution
    breakthrough = 0.15, -- that the leader's guards will not hold
    ghost = 0.6, -- that an enemy is still where it was a turn ago
    village = 5, -- taking a free one
    enemy_village = 8,
    raid = 0.6, -- that an open village will be taken
    errand = 3, -- a turn's march toward a village
    village_call = 3, -- how loudly each kind of goal asks for a unit
    enemy_call = 2,
    leader_call = 1,
    rest_call = 12,
    crowding = 0.6, -- what is left of an enemy's call once a unit has answered it
    advance = 1.5, -- a turn's march toward the enemy
    boldness = 1, -- the power of the armies' ratio by which that grows
    haste = 3, -- and how much it grows by the last turn
    daylight = 1.5, -- the weight of the time of day in an army's strength
    dread = 3, -- standing where the enemy holds sway
    cover = 1, -- good ground, even out of reach
    unseen = 8, -- the troops presumed for each of the enemy's villages under fog
    homing = 2, -- the leader's being a turn nearer to a keep
    thrift = 1.7, -- in recruiting, the powers of price,
    toughness = 0.9, -- of staying power
    pace = 0.5, -- and of speed,
    scouting = 0.5, -- which counts for more while villages are free
    variety = 1.2, -- against more of the same
}
