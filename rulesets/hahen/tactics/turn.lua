-- How a fighter spends its turn when no one answers for it. The rule "tactics.ID" answers the question ID.
local common = require("common")
local gear = require("gear")
local line = require("line")
local sense = require("tactics.sense")

local tactic = sense.tactic

-- Gear

--- Less than this, in injury to expect from an attack, is not worth keeping in hand.
local USELESS = 0.1

--- The useful weapon to take in hand: one for melee if a foe is near, and otherwise the earliest on the sheet.
local function weapon_to_take(unit, foe, threatened)
  local at_hand = lists.filter(unit.weapons, function(weapon)
    return weapon.hands > 0 and not gear.held(weapon) and not (weapon.dropped and math.abs(weapon.lies_at - unit.position) > 1)
      and not gear.barred_by_shield(weapon)
  end)
  local useful = lists.filter(at_hand, function(weapon) return sense.value(unit, weapon, foe) >= USELESS end)
  return threatened and lists.find(useful, function(weapon) return weapon.reach end) or useful[1], at_hand[1]
end

local function reloadable(weapon)
  return sense.empty(weapon) and gear.ready(weapon) and not rule.call("reload.refusal", { unit = weapon.owner, weapon = weapon })
end

rule.define("estimate.chore", "The item that a fighter should spend a Ready on, if any.", function(unit)
  local foe, held, shield = line.nearest_foe(unit), gear.held_weapons(unit)[1], unit.shield
  if not foe then return end
  local threatened = line.distance(unit, foe) <= 2
  local other, any = weapon_to_take(unit, foe, threatened)
  if not held and (other or any) then return other or any end
  if held and other and sense.value(unit, held, foe) < USELESS then return other end
  if held and other and other.reach and not held.reach and threatened and (sense.empty(held) or line.partner(unit)) then return other end
  if held and (held.unready or reloadable(held)) then return held end
  if shield and gear.held(shield) and shield.unready then return shield end
  if threatened then return end
  if shield and shield.dropped and not unit.off_hand and math.abs(shield.lies_at - unit.position) <= 1 then return shield end
  return lists.find(unit.weapons, reloadable)
end)

tactic("item", "Handles what needs it.", function(q) return rule.call("estimate.chore", q.unit) or q.unit.main_hand end)

-- The maneuver

local function shot_level(unit, weapon, foe)
  return rule.call("attack.skill", {
    attacker = unit, target = foe, weapon = weapon, mode = gear.ranged_mode(weapon), distance = line.distance(unit, foe),
    bystander = line.partner(foe),
  }).total
end

--- Aims while that is safe and worthwhile, and goes nearer if no aim would be enough.
local function shoot(unit, weapon, foe)
  local level, distance = shot_level(unit, weapon, foe), line.distance(unit, foe)
  local aimed = unit.aim_at == foe and unit.aim_turns or 0
  local gain = 3 - aimed + (aimed == 0 and weapon.acc - 1 or 0)
  if level + gain < 6 and distance > 2 then return "move" end
  local safe = distance > 2 and line.distance(unit, line.nearest_foe(unit)) > 2
  return gain > 0 and (safe or level < 3) and level < (aimed == 0 and 14 or 11) and "aim" or "attack"
end

local function fence(unit, weapon, foe)
  if not lists.find(common.foes(unit), common.able) then return "all_out_attack" end
  local guarded = unit.feinted ~= foe and common.able(foe) and foe.guard ~= "open" and line.arc(foe, unit) == "front"
  local lead = guarded and rule.call("weapon.skill", { unit = unit, weapon = weapon }).total - rule.call("feint.resistance", foe).total
  return lead and lead >= 4 and "feint" or "attack"
end

local function is_down(unit)
  return unit.posture == "lying" or unit.posture == "crawling" or unit.posture == "sitting"
end

--- The maneuver that takes a fighter nearer to where it wants to be. It gets up first, if it can.
local function advance(unit)
  if sense.way_up(unit) then return "change_posture" end
  return "move"
end

--- Whether a Move and Attack would catch a foe who shows its back or keeps giving ground. Merely moving
--- up to such a foe gains nothing, since it is gone again before the next turn.
local function can_run_down(act)
  local unit, foe = act.actor, act.target
  if not act.weapon.reach then return false end
  if line.arc(foe, unit) ~= "rear" and not foe.gave_ground then return false end
  local movement = "forward"
  if line.direction(unit, foe) ~= line.heading(unit) then movement = "back" end
  return can_take_action("move_and_attack", common.with(act, { movement = movement }))
end

--- What to do about a foe that a plain Attack cannot strike.
local function out_of_reach(act)
  local unit, foe, weapon = act.actor, act.target, act.weapon
  if line.distance(unit, foe) <= sense.reach(weapon) then
    if not rule.call("ready.change_reach.refusal", { actor = unit, item = weapon }) then return "ready" end
    return "attack", "all_out_defense"
  end
  -- Another foe may be covering this one, and is then the one to fight.
  local nearest = line.nearest_foe(unit)
  if nearest ~= foe and can_take_action("attack", common.with(act, { target = nearest })) then return "attack" end
  if can_run_down(act) then return "move_and_attack" end
  return advance(unit)
end

--- The maneuvers that a fighter would like to take, the best first.
local function wishes(unit, foe)
  local chore = rule.call("estimate.chore", unit)
  local weapon = sense.weapon(unit, foe)
  local sniping = weapon and not weapon.reach and line.distance(unit, foe) > 5
  local wants_up = not sniping and sense.way_up(unit) ~= nil
  local gets_up_first = wants_up and is_down(unit)
  if chore and (chore.dropped or not gets_up_first) then return "ready" end
  if gets_up_first then return "change_posture" end
  if sense.weapon_to_fetch(unit) and line.distance(unit, foe) > 1 then return advance(unit) end
  if not weapon then return "all_out_defense" end

  local act = { actor = unit, target = foe, weapon = weapon, mode = gear.modes(weapon)[1] }
  if wants_up and not can_take_action("attack", common.with(act, { movement = "stand" })) then return "change_posture" end
  if not can_take_action("attack", act) then return out_of_reach(act) end
  local wish
  if weapon.reach then
    wish = fence(unit, weapon, foe)
  else
    wish = shoot(unit, weapon, foe)
  end
  if wish == "move" then return advance(unit) end
  if can_take_action(wish, act) then return wish end
  return "attack"
end

tactic("maneuver", "Sees to its gear, gets up, closes the distance, and attacks. It strikes on the move at a foe who runs.", function(q)
  local foe = sense.foe(q.unit)
  if not foe then return "do_nothing" end
  return sense.first_of(q, wishes(q.unit, foe)) or sense.first_of(q, "attack", "all_out_defense")
end)

tactic("posture", "Gets as far up as it can.", function(q) return sense.first_of(q, sense.way_up(q.unit) or "kneeling") end)

-- The attack

tactic("target", "The nearest foe, unless another is set up or exposed.", function(q)
  return sense.first_of(q, sense.foe(q.unit)) or sense.foe(q.unit, lists.filter(q.options, function(other) return other.side ~= q.unit.side end))
end)

tactic("weapon", "The weapon in hand, or else whatever should do the most harm.", function(q)
  local unit, target = q.unit, q.about.target
  return sense.first_of(q, sense.weapon(unit, target)) or (lists.best(q.options, function(weapon) return sense.value(unit, weapon, target) end))
end)

tactic("mode", "Whatever should do the most harm, but it does not throw away a weapon that reaches.", function(q)
  return (lists.best(q.options, function(mode)
    return sense.worth(q.unit, q.about.weapon, mode, q.about.target) * (gear.ranged(mode) and 0.01 or 1)
  end))
end)

tactic("option", "Determined, unless its skill is high enough to strike twice.", function(q)
  local weapon = q.about.weapon
  local skilled = weapon and rule.call("melee.skill", { attacker = q.unit, target = q.about.target, weapon = weapon }).total >= 12
  return skilled and sense.first_of(q, "double", "strong") or "determined"
end)

tactic("guard", "Raises its Dodge, which works against everything.", function() return "dodge" end)
