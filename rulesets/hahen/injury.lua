-- Injury (負傷): reeling, fatigue, shock, major wounds and stun.
local common = require("common")

local LEAST_HP = -999999999

field("hp", { doc = "Hit points left. They go below 0.", min = LEAST_HP, max = "hp", reset = "session" })
field("fp", { doc = "Fatigue points left.", min = LEAST_HP, max = "fp", reset = "session" })

rule.define("injury.take", "{ unit } loses an `amount` of HP, with all that follows.", function(wound)
  local unit, before = wound.unit, wound.unit.hp
  unit.hp = math.max(LEAST_HP, before - wound.amount)
  emit("hp_lost", { unit = unit, from = before, to = unit.hp })
  rule.call("shock.add", wound)
  if rule.call("injury.reeling", unit) and 3 * before >= unit.sheet.hp and unit.hp > -unit.sheet.hp then emit("reeling", { unit = unit }) end
  rule.call("death.check", { unit = unit, before = before })
  if rule.call("injury.major", wound) then queue("knockdown.roll", unit) end
  queue("injury.settle", unit)
end)

rule.define("injury.settle", "Follows the rolls that an injury calls for.", function(unit)
  if common.active(unit) then rule.call("unit.hurt", unit) end
end)

rule.define("unit.hurt", "A fighter was injured, and is still conscious. Sections add what that spoils.", function(_unit) end)

rule.define("injury.reeling", { doc = "Whether a fighter is below a third of its HP, at half Move and Dodge.", returns = "boolean" }, function(unit)
  return 3 * unit.hp < unit.sheet.hp
end)

rule.define("fatigue.very_tired", {
  doc = "Whether a fighter is below a third of its FP, at half Move and Dodge. One that is reeling as well is halved twice.",
  returns = "boolean",
}, function(unit)
  return 3 * unit.fp < unit.sheet.fp
end)

question("amount", { doc = "The HP that the GM takes away.", min = 1, en = "How many HP does {unit} lose?", ja = "{unit}は何点の負傷を受けますか？" })

action("injure", {
  doc = "The GM deals an injury, past any DR, with all that follows. It takes no maneuver.",
  doc_ja = "GMが防護点を無視して負傷を与え、続く判定も行う（戦闘行動を使わない）",
  args = { {
    question = "amount",
    options = function() return { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 } end,
    refusal = function(act)
      if act.amount < 1 or act.amount > 99999 then return { en = "an injury is from 1 to 99999 HP", ja = "負傷は1〜99999点にしてください" } end
    end,
  } },
  step = function(act) rule.call("injury.take", { unit = act.actor, amount = act.amount }) end,
})

-- Shock (衝撃)

field("hurt", { doc = "The HP lost since its turn began, as far as they count towards shock.", bookkeeping = true })
field("shock", { doc = "The penalty to DX, IQ and their skills in this turn." })

local function hp_per_point(unit) return math.max(1, math.floor(unit.sheet.hp / 10)) end

rule.define("shock.limit", { doc = "The worst shock that a fighter can suffer.", returns = "integer" }, function(_unit)
  return 4
end)

rule.define("shock.add", "Counts { unit, amount } towards the shock of its next turn.", function(wound)
  local unit = wound.unit
  unit.hurt = math.min(unit.hurt + wound.amount, rule.call("shock.limit", unit) * hp_per_point(unit))
end)

rule.after("maneuver.begin", function(act)
  act.actor.shock, act.actor.hurt = math.floor(act.actor.hurt / hp_per_point(act.actor)), 0
end)

-- Major wounds (大怪我), knockdown and stun (朦朧)

local STUNS = { "none", "physical", "mental" }

sheet("stun", { doc = "The stun that it starts with. A surprised fighter's is mental.", values = STUNS, default = "none" })
field("stun", { doc = "While stunned, it can only Do Nothing.", values = STUNS })
field("dazed", { doc = "It shook off stun in this turn, and still defends as if stunned.", default = false, reset = "turn" })

rule.define("injury.major", { doc = "Whether { unit, amount } is a major wound: more than half of its HP.", returns = "boolean" }, function(wound)
  return 2 * wound.amount > wound.unit.sheet.hp
end)

rule.define("knockdown.skill", { doc = "The target of a fighter's roll against a major wound.", returns = "modifiers" }, function(unit)
  return rule.call("skill.stat", { unit = unit, stat = "ht" })
end)

rule.define("knockdown.roll", "Failure stuns and fells the fighter. By 5 or more, or a fumble, it is unconscious.", function(unit)
  if not common.active(unit) then return end
  emit("major_wound", { unit = unit })
  local result = rule.call("check.roll", { unit = unit, purpose = "knockdown", skill = rule.call("knockdown.skill", unit) })
  if result.success then return end
  if result.margin <= -5 or result.grade == "fumble" then return rule.call("consciousness.lose", unit) end
  unit.stun = "physical"
  emit("stunned", { unit = unit })
  rule.call("unit.fall", unit)
end)

rule.define("stun.defense", { doc = "What stun adds to every defense.", returns = "integer" }, function(unit)
  return (unit.stun ~= "none" or unit.dazed) and -4 or 0
end)

rule.define("stun.skill", { doc = "The target of a fighter's roll to shake off stun.", returns = "modifiers" }, function(unit)
  return rule.call("skill.stat", { unit = unit, stat = unit.stun == "mental" and "iq" or "ht" })
end)

rule.define("stun.recover", "A stunned fighter rolls at the end of its turn, to act again in the next.", function(unit)
  if not rule.call("check.roll", { unit = unit, purpose = "stun", skill = rule.call("stun.skill", unit) }).success then
    return emit("still_stunned", { unit = unit })
  end
  unit.stun, unit.dazed = "none", true
  emit("stun_over", { unit = unit })
end)

rule.after("maneuver.do_nothing", function(act)
  if act.actor.stun ~= "none" then queue("stun.recover", act.actor) end
end)
