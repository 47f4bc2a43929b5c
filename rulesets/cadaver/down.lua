-- Going down (戦闘不能), coming back, and recovery after the fight.
-- 戦闘不能と復帰、戦闘後の修復。
local common = require("common")

field("down", {
  doc = "The unit can neither act nor be attacked.",
  doc_ja = "行動できず、攻撃の対象にもならない",
  default = false,
})

rule.define("unit.active", {
  doc = "Whether a unit can act.",
  doc_ja = "行動できるか：そのユニットが行動できる状態かどうかを返す。",
  returns = "boolean",
}, function(unit)
  return not unit.down
end)

rule.define("unit.fall", {
  doc = "Puts a unit down.",
  doc_ja = "戦闘不能：ユニットを戦闘不能にする。",
}, function(unit)
  unit.down = true
  emit("down", { unit = unit })
end)

rule.define("unit.returning", {
  doc = "Whether a downed unit has been healed, and so stands up at the next setup.",
  doc_ja = "復帰待ちかどうか：戦闘不能のユニットのHPが回復していて、次のセットアップフェイズで復帰するかどうかを返す。",
  returns = "boolean",
}, function(unit)
  return unit.down and not unit.dead and not common.on_foot(unit) and unit.hp > 0
end)

rule.define("unit.stand", {
  doc = "A healed unit is back in the fight, with no action spent.",
  doc_ja = "戦闘への復帰：HPが回復したユニットを、アクションを使わずに戦闘へ戻す。",
}, function(unit)
  unit.down = false
  emit("stand", { unit = unit })
end)

-- Recovery. Its cost to the reflex-dice cap lasts until the session is reset.

question("extra_recovery", {
  doc = "How many more points of the reflex-dice cap to give up, for 2d6 HP each.",
  doc_ja = "反射ダイスの上限をさらにいくつ減らすか。1つにつきHPが2D6回復する",
  default = 0,
  en = "How many more reflex dice does {unit} give up, for 2d6 HP each?",
  ja = "{unit}は反射ダイスの上限をさらにいくつ減らしますか？（1つにつきHP+2D6）",
})

rule.define("recovery.extra", {
  doc = "Rolls the extra HP that { unit } regains for giving up more `points` of its reflex-dice cap.",
  doc_ja = "追加の修復：反射ダイスの上限をさらに減らした分だけ、追加で回復するHPを振る。",
  returns = "integer",
}, function(bought)
  local dice = 2 * bought.points
  return roll.sum("recovery", dice .. "d6")
end)

rule.define("recovery", {
  doc = "A downed mech gives up a point of its reflex-dice cap to regain Body in HP. With no cap, it regains 1 HP.",
  doc_ja = "戦闘後の修復：戦闘不能の神骸騎は、反射ダイスの上限を1減らして肉体と同じだけHPを回復する（上限が0なら1点だけ）。",
}, function(unit)
  if unit.reflex_cap == 0 then
    emit("bare_recovery", { unit = unit })
    return rule.call("hp.heal", { unit = unit, amount = 1 })
  end
  local spare = math.min(unit.reflex_cap - 1, 999)
  local points = 0
  if spare > 0 then points = ask("extra_recovery", unit, { max = spare }) end
  unit.reflex_cap = unit.reflex_cap - 1 - points
  emit("recovery", { unit = unit, cap = unit.reflex_cap })
  local amount = unit.body + rule.call("recovery.extra", { unit = unit, points = points })
  rule.call("hp.heal", { unit = unit, amount = amount })
end)
