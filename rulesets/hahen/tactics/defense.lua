-- How a fighter defends when no one answers for it. q.about is the `defense` so far.
local common = require("common")
local gear = require("gear")
local line = require("line")
local sense = require("tactics.sense")

rule.define("estimate.gives_ground", {
  doc = "Whether a `defense` is worth a retreat: not if the fighter could then no longer strike back, or reach its weapon.",
  returns = "boolean",
}, function(defense)
  local unit, attacker = defense.unit, defense.attacker
  local lost = sense.lost_weapon(unit)
  if lost then return math.abs(lost.lies_at - (unit.position - line.direction(unit, attacker))) <= 1 end
  local weapon = sense.weapon(unit, attacker)
  return not weapon or not weapon.reach or line.distance(unit, attacker) <= select(2, gear.reach(weapon))
end)

--- The target of a defense, with a retreat if the fighter could and would make one.
local function level(defense)
  defense.retreat = not rule.call("retreat.refusal", defense) and rule.call("estimate.gives_ground", defense)
  -- On a tie it stands its ground.
  return rule.call("defense.skill", defense).total - (defense.retreat and 0.5 or 0)
end

sense.tactic("defense", "The defense with the highest target.", function(q)
  return (lists.best(q.options, function(answer)
    return answer == "none" and -1000 or level(rule.call("defense.best", common.with(q.about, { answer = answer })))
  end))
end)

sense.tactic("parry_with", "The weapon with the highest Parry.", function(q)
  return (lists.best(q.options, function(weapon) return level(common.with(q.about, { with = weapon })) end))
end)

sense.tactic("retreat", "Whenever it can afford to give ground.", function(q) return rule.call("estimate.gives_ground", q.about) end)
