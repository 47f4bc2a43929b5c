-- How a fighter defends when no one answers for it. q.about is the `defense` so far.
local common = require("common")
local gear = require("gear")
local line = require("line")
local sense = require("tactics.sense")

rule.define("estimate.gives_ground", {
  doc = "Whether a `defense` is worth a retreat. The fighter must still be able to strike back, or reach its weapon.",
  returns = "boolean",
}, function(defense)
  local unit, attacker = defense.unit, defense.attacker
  local lost = sense.lost_weapon(unit)
  if lost then
    local after_retreat = unit.position - line.direction(unit, attacker)
    return math.abs(lost.lies_at - after_retreat) <= 1
  end
  local weapon = sense.weapon(unit, attacker)
  if not weapon or not weapon.reach then return true end
  local distance = line.distance(unit, attacker)
  local _, reach = gear.reach(weapon)
  return distance <= reach
end)

--- The target of a defense, with a retreat if the fighter could and would make one.
local function level(defense)
  defense.retreat = not rule.call("retreat.refusal", defense) and rule.call("estimate.gives_ground", defense)
  local total = rule.call("defense.skill", defense).total
  -- Of two equal defenses, the one that stands its ground scores higher.
  if defense.retreat then return total - 0.5 end
  return total
end

-- The score of making no defense, which is lower than that of any defense.
local LAST_RESORT = -1000

sense.tactic("defense", "Picks the defense with the highest target.", function(q)
  local best = lists.best(q.options, function(answer)
    if answer == "none" then return LAST_RESORT end
    return level(rule.call("defense.best", common.with(q.about, { answer = answer })))
  end)
  return best
end)

sense.tactic("parry_with", "Picks the weapon with the highest Parry.", function(q)
  local best = lists.best(q.options, function(weapon) return level(common.with(q.about, { with = weapon })) end)
  return best
end)

sense.tactic("retreat", "Retreats whenever the fighter can afford to give ground.", function(q)
  return rule.call("estimate.gives_ground", q.about)
end)
