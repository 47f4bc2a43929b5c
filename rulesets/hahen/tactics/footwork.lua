-- Where a fighter moves when no one answers for it.
local common = require("common")
local line = require("line")
local route = require("route")
local sense = require("tactics.sense")

rule.define("estimate.route", {
  doc = "How good it is for the `actor` of an `action` to end at the meter `to`, with this `heading`, when its foe is `foe`.",
  returns = "number",
}, function(move)
  local unit, foe = move.actor, move.foe
  local fetched, weapon = move.action == "move" and sense.weapon_to_fetch(unit), sense.weapon(unit, foe)
  local facing = line.direction_from(move.to, unit, foe) == move.heading and 5 or 0
  if fetched then return facing - 10 * math.max(0, math.abs(fetched.lies_at - move.to) - 1) end
  local wanted = weapon and not weapon.reach and 2 or sense.reach(weapon)
  return facing - 3 * math.abs(math.abs(foe.position - move.to) - wanted)
end)

local function worth(q, changes, foe)
  local act = common.with(q.about, changes)
  local plan = route.plan(act)
  if plan.refusal or line.off_field(plan.to, plan.way) then return -math.huge end
  local move = { action = act.action, actor = q.unit, foe = foe, to = plan.to, heading = plan.heading }
  return rule.call("estimate.route", move) - (plan.cost and plan.cost.total or plan.meters) / 100
end

local function best_worth(q, movement, foe)
  local shape, best = route.SHAPES[movement], -math.huge
  if not shape.way then return worth(q, { movement = movement, target = q.about.target or shape.to_foe and foe or nil }, foe) end
  local act = common.with(q.about, { movement = movement })
  for meters = 1, route.farthest(act) do best = math.max(best, worth(q, { movement = movement, meters = meters }, foe)) end
  return best
end

--- The movements worth trying first when there is something to do besides move.
local function plain_movements(unit, foe)
  local far = line.distance(unit, foe) > 1
  if line.arc(unit, foe) ~= "front" then return "turn", far and "back_and_turn" or nil end
  if unit.posture == "kneeling" or unit.posture == "crouching" then return "stand", "none" end
  return "none", far and "forward" or line.partner(unit) and "leave" or "kneel"
end

sense.tactic("movement", "Stands up, stays put if it can act from here, and otherwise goes where its weapon reaches.", function(q)
  local foe = q.about.target or sense.foe(q.unit)
  if not foe then return end
  local plain = q.about.action ~= "move" and sense.first_of(q, plain_movements(q.unit, foe))
  if plain then return plain end
  return (lists.best(q.options, function(movement) return movement == "enter" and -1000 or best_worth(q, movement, foe) end))
end)

sense.tactic("meters", "As far as that takes.", function(q)
  local foe = q.about.target or sense.foe(q.unit)
  return foe and (lists.best(q.options, function(meters) return worth(q, { meters = meters }, foe) end))
end)
