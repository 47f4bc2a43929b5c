-- How a fighter defends when no one answers for it. q.about is the `defense` so far.
local common = require("common")
local gear = require("gear")
local line = require("line")
local sense = require("tactics.sense")

rule.define("tactics.gives_ground", {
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
local function level(defense, kind, with)
  local trial = common.with(defense, { kind = kind, with = with })
  trial.retreat = not rule.call("retreat.refusal", trial) and rule.call("tactics.gives_ground", trial)
  -- On a tie it stands its ground.
  return rule.call("defense.skill", trial).total - (trial.retreat and 0.5 or 0)
end

local function best_parry(defense, weapons)
  return lists.best(weapons, function(weapon) return level(defense, "parry", weapon) end)
end

sense.tactic("defense", "The defense with the highest target.", function(q)
  local defense = q.about
  return (lists.best(q.options, function(kind)
    if kind == "none" then return -1000 end
    local weapons = kind == "parry" and rule.call("parry.weapons", defense) or {}
    if #weapons > 0 then return (select(2, best_parry(defense, weapons))) end
    return level(defense, kind == "hand_parry" and "parry" or kind, kind == "block" and q.unit.shield or nil)
  end))
end)

sense.tactic("parry_with", "The weapon with the highest Parry.", function(q) return (best_parry(q.about, q.options)) end)

sense.tactic("retreat", "Whenever it can afford to give ground.", function(q) return rule.call("tactics.gives_ground", q.about) end)
