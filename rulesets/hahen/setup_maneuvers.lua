-- The maneuvers that build something up for later: Evaluate (見極め), Feint (フェイント) and Concentrate (集中).
-- 後のために積み重ねる戦闘行動：「見極め」「フェイント」「集中」。
local common = require("common")
local gear = require("gear")
local maneuver = require("maneuver")
local route = require("route")
local strike = require("strike")

-- Evaluate

field("evaluating", { doc = "The foe that the fighter has been studying.", doc_ja = "見極めている敵", kind = "unit" })
field("evaluate_turns", {
  doc = "How many turns the fighter has studied its foe for. No more than 3 count.",
  doc_ja = "見極めを続けたターン数。3ターンまで数える",
  max = 3,
  bookkeeping = true,
})

rule.define("evaluate.bonus", {
  doc = "What studying the target adds to a melee attack or feint.",
  doc_ja = "見極めのボーナス：見極めによって、白兵攻撃やフェイントに加わる修正を返す。",
  returns = "integer",
}, function(attack)
  if attack.attacker.evaluating ~= attack.target then return 0 end
  return attack.attacker.evaluate_turns
end)

maneuver.define("evaluate", {
  doc = "Studies a foe, for +1 a turn (at most +3) on next turn's melee attack or feint. The fighter may step.",
  doc_ja = "敵を見極め、次の白兵攻撃かフェイントに1ターンごとに+1（最大+3）を得る（ステップ可）",
  name_ja = "見極め",
  moves = { step = true },
  args = { maneuver.TARGET },
  movement = "none",
  route_refusal = route.facing_refusal,
  perform = function(act)
    local unit = act.actor
    if unit.evaluating == act.target then
      unit.evaluate_turns = math.min(3, unit.evaluate_turns + 1)
    else
      unit.evaluate_turns = 1
    end
    unit.evaluating = act.target
    local bonus = rule.call("evaluate.bonus", { attacker = unit, target = act.target })
    emit("evaluate", { unit = unit, target = act.target, bonus = bonus })
  end,
})

-- Feint. The subject of feint.roll is an `attack`.

field("feinted", {
  doc = "The foe that fell for the fighter's feint.",
  doc_ja = "フェイントに引っかかった敵",
  kind = "unit",
})
field("feint_penalty", {
  doc = "How much lower the feinted foe defends against this fighter.",
  doc_ja = "フェイントに引っかかった敵が、能動防御に受けるペナルティ",
  bookkeeping = true,
})

rule.define("feint.resistance", {
  doc = "The target of a fighter's roll against a feint: the best of its weapons, its shield and DX.",
  doc_ja = "フェイントへの抵抗値：武器の技能、盾技能、敏捷力のうち最も高いものを、フェイントに抵抗する目標値として返す。",
  returns = "modifiers",
}, function(unit)
  local skills = { modifiers("dx", unit.dx) }
  for _, weapon in ipairs(gear.arsenal(unit)) do
    if weapon.reach and not rule.call("weapon.refusal", { unit = unit, weapon = weapon }) then
      table.insert(skills, rule.call("weapon.skill", { unit = unit, weapon = weapon }))
    end
  end
  if unit.shield and gear.ready(unit.shield) then table.insert(skills, modifiers("shield_skill", unit.shield.skill)) end
  local best = lists.best(skills, function(skill) return skill.total end)
  return rule.call("skill.dx_based", { unit = unit, skill = best })
end)

local function end_feint(unit)
  unit.feinted = nil
  unit.feint_penalty = 0
end

--- How much a feint lowers the foe's defenses, given the results of the two rolls.
local function feint_penalty(own, theirs)
  local winner, lead = contest.quick(own, theirs)
  if not own.success or winner ~= "first" then return 0 end
  if theirs.success then return lead end
  return own.margin
end

rule.define("feint.roll", {
  doc = "Rolls a feint as a quick contest. If the attacker wins, the foe defends worse against it.",
  doc_ja = "フェイント判定：即決勝負を行い、攻撃者が勝てば、その攻撃者に対する目標の能動防御を下げる。",
}, function(attack)
  local unit, target = attack.attacker, attack.target
  end_feint(unit)
  if not common.active(target) then return end
  emit("feint", { unit = unit, target = target, weapon = attack.weapon })
  local own = rule.call("check.roll", { unit = unit, purpose = "feinting", skill = rule.call("melee.skill", attack) })
  local resistance = rule.call("feint.resistance", target)
  local theirs = rule.call("check.roll", { unit = target, purpose = "resist", skill = resistance })
  local penalty = feint_penalty(own, theirs)
  if penalty <= 0 then return emit("feint_failed", { unit = unit, target = target }) end
  unit.feinted = target
  unit.feint_penalty = penalty
  emit("feint_worked", { unit = unit, target = target, penalty = penalty })
end)

local function feint_mode_refusal(act)
  if gear.ranged(act.mode) then
    return { en = "a feint needs a melee weapon", ja = "フェイントには白兵武器が必要です" }
  end
  return strike.MODE.refusal(act)
end

maneuver.define("feint", {
  doc = "Feints with a melee weapon, to lower the foe's defense against next turn's attack. The fighter may step.",
  doc_ja = "白兵武器でフェイントをかけ、次の攻撃への防御を下げる（ステップ可）",
  name_ja = "フェイント",
  moves = { step = true },
  args = {
    maneuver.TARGET,
    strike.WEAPON,
    common.with(strike.MODE, { refusal = feint_mode_refusal }),
  },
  movement = "none",
  route_refusal = strike.route_refusal,
  perform = function(act)
    if not strike.still_possible(act) then return emit("maneuver_lost", { unit = act.actor }) end
    rule.call("feint.roll", { attacker = act.actor, target = act.target, weapon = act.weapon, mode = act.mode })
  end,
})

-- Concentrate. Nothing built in needs it: the GM or a house rule says what the turns achieve.

field("concentration", {
  doc = "How many turns the fighter has concentrated for without a break.",
  doc_ja = "途切れずに集中を続けたターン数",
})

maneuver.define("concentrate", {
  doc = "Concentrates on something, and may step.",
  doc_ja = "何かに集中する（ステップ可）",
  name_ja = "集中",
  moves = { step = true },
  movement = "none",
  perform = function(act)
    act.actor.concentration = act.actor.concentration + 1
    emit("concentrate", { unit = act.actor, turns = act.actor.concentration })
  end,
})

rule.define("concentration.disturb", {
  doc = "A fighter who defends or is hurt rolls Will-3 to go on concentrating.",
  doc_ja = "集中の維持判定：能動防御をするか負傷したユニットは、集中を続けるために意志力-3で判定する。",
}, function(unit)
  if unit.concentration == 0 then return end
  if unit.stun == "none" then
    local skill = rule.call("skill.stat", { unit = unit, stat = "will" }):add("disturbed", -3)
    if rule.call("check.roll", { unit = unit, purpose = "concentration", skill = skill }).success then return end
  end
  unit.concentration = 0
  emit("concentration_lost", { unit = unit })
end)

rule.after("unit.defended", function(unit) rule.call("concentration.disturb", unit) end)
rule.after("unit.hurt", function(unit) rule.call("concentration.disturb", unit) end)

rule.after("maneuver.lapse", function(turn)
  local unit = turn.unit
  if turn.action ~= "evaluate" then
    unit.evaluating = nil
    unit.evaluate_turns = 0
  end
  if turn.action ~= "feint" then end_feint(unit) end
  if turn.action ~= "concentrate" then unit.concentration = 0 end
end)
