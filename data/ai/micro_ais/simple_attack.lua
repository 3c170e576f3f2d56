-- Makes the best attack that its filters allow, however bad that is.
local common = wesnoth.require "ai/micro_ais/common.lua"

return {
    move = common.attack_action(function(cfg)
        local weapon = (cfg.weapon or -1) >= 1 and cfg.weapon or nil
        return common.best_attack(common.units(cfg, "attackers"),
            common.enemies(common.tag(cfg, "filter_second")), nil, weapon)
    end),
}
