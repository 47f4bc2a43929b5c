-- How a fighter spends its turn when no one answers for it. The rule "tactics.ID" answers the question ID.
-- 誰も答えないときの、戦闘行動の方針。
local common = require("common")
local gear = require("gear")
local line = require("line")
local sense = require("tactics.sense")

local tactic = sense.tactic

-- Gear

-- A weapon is not worth keeping in hand if an attack with it is expected to cause less injury than this.
local USELESS = 0.1

local function lies_within_reach(item, unit)
  return math.abs(item.lies_at - unit.position) <= 1
end

--- The weapons that one Ready could draw or pick up, in the order of the sheet.
local function weapons_at_hand(unit)
  return lists.filter(unit.weapons, function(weapon)
    if weapon.hands == 0 or gear.held(weapon) then return false end
    if weapon.dropped and not lies_within_reach(weapon, unit) then return false end
    return not gear.barred_by_shield(weapon)
  end)
end

--- The first useful one of these weapons. A fighter who is threatened prefers a melee weapon.
local function useful_weapon(unit, foe, weapons, threatened)
  local useful = lists.filter(weapons, function(weapon) return sense.value(unit, weapon, foe) >= USELESS end)
  if not threatened then return useful[1] end
  return lists.find(useful, function(weapon) return weapon.reach end) or useful[1]
end

--- Whether a fighter should give up the weapon that it holds for a spare.
local function should_switch(unit, foe, held, spare, threatened)
  if sense.value(unit, held, foe) < USELESS then return true end
  local needs_melee_weapon = spare.reach and not held.reach and threatened
  return needs_melee_weapon and (sense.empty(held) or line.partner(unit))
end

local function reloadable(weapon)
  if not sense.empty(weapon) or not gear.ready(weapon) then return false end
  return not rule.call("reload.refusal", { unit = weapon.owner, weapon = weapon })
end

rule.define("estimate.chore", {
  doc = "The item that a fighter should spend a Ready on, if any.",
  doc_ja = "準備すべき装備：「準備」を使うべき装備があれば、それを返す。",
}, function(unit)
  local foe = line.nearest_foe(unit)
  if not foe then return end
  local held = gear.held_weapons(unit)[1]
  local threatened = line.distance(unit, foe) <= 2
  local at_hand = weapons_at_hand(unit)
  local spare = useful_weapon(unit, foe, at_hand, threatened)
  if held then
    if spare and should_switch(unit, foe, held, spare, threatened) then return spare end
    if held.unready or reloadable(held) then return held end
  elseif #at_hand > 0 then
    return spare or at_hand[1]
  end

  local shield = unit.shield
  if shield and gear.held(shield) and shield.unready then return shield end
  -- The other chores can wait until no foe is near.
  if threatened then return end
  if shield and shield.dropped and not unit.off_hand and lies_within_reach(shield, unit) then return shield end
  return lists.find(unit.weapons, reloadable)
end)

tactic("item", {
  doc = "Picks the item that most needs a Ready.",
  doc_ja = "装備選びの方針：「準備」がいちばん必要な装備を選ぶ。",
}, function(q)
  return rule.call("estimate.chore", q.unit) or q.unit.main_hand
end)

-- The maneuver

local function shot_level(unit, weapon, foe)
  return rule.call("attack.skill", {
    attacker = unit,
    target = foe,
    weapon = weapon,
    mode = gear.ranged_mode(weapon),
    distance = line.distance(unit, foe),
    bystander = line.partner(foe),
  }).total
end

-- A shooter goes nearer if even a full aim would leave its skill below this.
local HOPELESS_SHOT = 6
-- A shooter aims only while its skill is below these.
local BEGINS_AIMING_BELOW = 14
local KEEPS_AIMING_BELOW = 11

--- What a fighter with a ranged weapon wants to do. It aims while that is safe and worthwhile.
local function ranged_wish(unit, weapon, foe)
  local level = shot_level(unit, weapon, foe)
  local distance = line.distance(unit, foe)
  local turns_aimed = unit.aim_at == foe and unit.aim_turns or 0
  -- The first turn of aiming adds the weapon's Accuracy, and the second and third add 1 each.
  local gain = 3 - turns_aimed
  if turns_aimed == 0 then gain = weapon.acc + 2 end
  if level + gain < HOPELESS_SHOT and distance > 2 then return "move" end

  local safe = distance > 2 and line.distance(unit, line.nearest_foe(unit)) > 2
  local cannot_try = level < 3
  local good_enough = turns_aimed == 0 and BEGINS_AIMING_BELOW or KEEPS_AIMING_BELOW
  if gain > 0 and level < good_enough and (safe or cannot_try) then return "aim" end
  return "attack"
end

-- A fighter feints if its skill is at least this much higher than the foe's.
local LEAD_FOR_A_FEINT = 4

--- What a fighter with a melee weapon wants to do.
local function melee_wish(unit, weapon, foe)
  if not lists.find(common.foes(unit), common.able) then return "all_out_attack" end
  if unit.feinted == foe then return "attack" end
  local on_guard = common.able(foe) and foe.guard ~= "open" and line.arc(foe, unit) == "front"
  if not on_guard then return "attack" end
  local skill = rule.call("weapon.skill", { unit = unit, weapon = weapon }).total
  local resistance = rule.call("feint.resistance", foe).total
  if skill - resistance >= LEAD_FOR_A_FEINT then return "feint" end
  return "attack"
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

--- The maneuvers to try, the best first, when a plain Attack cannot strike the foe.
local function out_of_reach(act)
  local unit, foe, weapon = act.actor, act.target, act.weapon
  if line.distance(unit, foe) <= sense.reach(weapon) then
    if not rule.call("ready.change_reach.refusal", { actor = unit, item = weapon }) then return "ready" end
    return "attack", "all_out_defense"
  end
  -- If a nearer foe stands in the way, the fighter attacks that foe instead.
  local nearest = line.nearest_foe(unit)
  if nearest ~= foe and can_take_action("attack", common.with(act, { target = nearest })) then return "attack" end
  if can_run_down(act) then return "move_and_attack" end
  return advance(unit)
end

--- The maneuvers that a fighter would like to take, the best first.
local function wishes(unit, foe)
  local chore = rule.call("estimate.chore", unit)
  local weapon = sense.weapon(unit, foe)
  -- A shooter who is far from its foe stays low.
  local sniping = weapon and not weapon.reach and line.distance(unit, foe) > 5
  local wants_up = not sniping and sense.way_up(unit) ~= nil
  local gets_up_first = wants_up and is_down(unit)
  if chore and (chore.dropped or not gets_up_first) then return "ready" end
  if gets_up_first then return "change_posture" end
  if sense.weapon_to_fetch(unit) and line.distance(unit, foe) > 1 then return advance(unit) end
  if not weapon then return "all_out_defense" end

  local act = { actor = unit, target = foe, weapon = weapon, mode = gear.modes(weapon)[1] }
  -- A fighter who can stand up as the step of an attack does not spend a maneuver on it.
  if wants_up and not can_take_action("attack", common.with(act, { movement = "stand" })) then
    return "change_posture"
  end
  if not can_take_action("attack", act) then return out_of_reach(act) end
  local wish
  if weapon.reach then
    wish = melee_wish(unit, weapon, foe)
  else
    wish = ranged_wish(unit, weapon, foe)
  end
  if wish == "move" then return advance(unit) end
  if wish ~= "attack" and can_take_action(wish, act) then return wish end
  return "attack"
end

tactic("maneuver", {
  doc = "Readies gear, gets up, closes in, and attacks. A foe who runs gets a Move and Attack.",
  doc_ja = "戦闘行動の方針：装備を整え、起き上がり、近づいて攻撃する（逃げる敵には移動攻撃を行う）。",
}, function(q)
  local foe = sense.foe(q.unit)
  if not foe then return "do_nothing" end
  return sense.first_of(q, wishes(q.unit, foe)) or sense.first_of(q, "attack", "all_out_defense")
end)

tactic("posture", {
  doc = "Picks the highest posture that the fighter can reach.",
  doc_ja = "姿勢の方針：今の姿勢から取れる、いちばん高い姿勢を選ぶ。",
}, function(q)
  return sense.first_of(q, sense.way_up(q.unit) or "kneeling")
end)

-- The attack

tactic("target", {
  doc = "Picks the nearest foe, unless another is set up or exposed.",
  doc_ja = "目標選びの方針：布石を打った敵や隙のある敵がいなければ、いちばん近い敵を選ぶ。",
}, function(q)
  local favorite = sense.first_of(q, sense.foe(q.unit))
  if favorite then return favorite end
  local foes = lists.filter(q.options, function(other) return other.side ~= q.unit.side end)
  return sense.foe(q.unit, foes)
end)

tactic("weapon", {
  doc = "Picks the weapon in hand, or else the weapon that should do the most harm.",
  doc_ja = "武器選びの方針：手に持っている武器を、なければいちばん大きな負傷を見込める武器を選ぶ。",
}, function(q)
  local unit, target = q.unit, q.about.target
  local favorite = sense.first_of(q, sense.weapon(unit, target))
  if favorite then return favorite end
  local best = lists.best(q.options, function(weapon) return sense.value(unit, weapon, target) end)
  return best
end)

-- A ranged mode counts for so little that it is picked only when no melee mode will do.
local RANGED_MODE_SHARE = 0.01

tactic("mode", {
  doc = "Picks the mode that should do the most harm, but does not throw a weapon that reaches.",
  doc_ja = "攻撃方法の方針：いちばん大きな負傷を見込める使い方を選ぶが、届く武器は投げない。",
}, function(q)
  local best = lists.best(q.options, function(mode)
    local worth = sense.worth(q.unit, q.about.weapon, mode, q.about.target)
    if gear.ranged(mode) then return worth * RANGED_MODE_SHARE end
    return worth
  end)
  return best
end)

local SKILL_TO_STRIKE_TWICE = 12

tactic("option", {
  doc = "Picks Determined, unless the fighter's skill is high enough to strike twice.",
  doc_ja = "全力攻撃の方針：技能が十分に高ければ「2回」（できなければ「強打」）を、そうでなければ「命中」を選ぶ。",
}, function(q)
  local weapon = q.about.weapon
  if not weapon then return "determined" end
  local attack = { attacker = q.unit, target = q.about.target, weapon = weapon, mode = gear.modes(weapon)[1] }
  local skill = rule.call("melee.skill", attack).total + rule.call("estimate.bonuses", attack).skill
  if skill < SKILL_TO_STRIKE_TWICE then return "determined" end
  return sense.first_of(q, "double", "strong") or "determined"
end)

tactic("guard", {
  doc = "Raises Dodge, which works against every attack.",
  doc_ja = "全力防御の方針：どの攻撃にも使える「よけ」を上げる。",
}, function() return "dodge" end)
