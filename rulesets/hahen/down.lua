-- Going out of the fight: unconsciousness (気絶) and death (死亡).
-- 気絶と死亡。
local common = require("common")

-- Consciousness

field("unconscious", {
  doc = "The fighter is unconscious, and so out of the fight.",
  doc_ja = "気絶していて、戦闘に加われない",
  default = false,
  reset = "session",
})
field("resting", {
  doc = "The fighter did nothing this turn, and rolls to stay conscious only if it defends.",
  doc_ja = "このターンは何もしていないので、能動防御をしたときだけ気絶判定を行う",
  default = false,
  reset = "turn",
})

rule.define("unit.collapse", {
  doc = "A fighter who is out of the fight falls, and its close combat, flanking and Wait end.",
  doc_ja = "戦闘不能：戦えなくなったユニットは倒れ、近接戦闘、側面の位置関係、待機が終わる。",
}, function(unit)
  rule.call("close.end", unit)
  rule.call("flank.end", unit)
  unit.waiting_for = "none"
  rule.call("unit.fall", unit)
end)

rule.define("consciousness.lose", {
  doc = "A fighter falls unconscious.",
  doc_ja = "気絶：ユニットを気絶させる。",
}, function(unit)
  unit.unconscious = true
  emit("unconscious", { unit = unit })
  rule.call("unit.collapse", unit)
end)

rule.define("consciousness.skill", {
  doc = "The target of a roll to stay conscious: HT, less 1 for each full multiple of HP below zero.",
  doc_ja = "気絶判定の目標値：生命力から、HPが0を最大値の分だけ下回るごとに1を引いて返す。",
  returns = "modifiers",
}, function(unit)
  local skill = rule.call("skill.stat", { unit = unit, stat = "ht" })
  local multiples_below_zero = math.floor(-unit.hp / unit.sheet.hp)
  return skill:add("wounds", -multiples_below_zero)
end)

local function has_hp_left(unit)
  return unit.hp > 0
end

rule.define("consciousness.roll", {
  doc = "At 0 HP or less, a fighter rolls or falls unconscious.",
  doc_ja = "気絶判定：HPが0以下のユニットが判定し、失敗すると気絶する。",
}, function(unit)
  if has_hp_left(unit) then return end
  local skill = rule.call("consciousness.skill", unit)
  local result = rule.call("check.roll", { unit = unit, purpose = "consciousness", skill = skill })
  if not result.success then rule.call("consciousness.lose", unit) end
end)

rule.after("maneuver.begin", function(act)
  if act.action ~= "do_nothing" then return queue("consciousness.roll", act.actor) end
  act.actor.resting = not has_hp_left(act.actor)
end)

rule.define("consciousness.on_defense", {
  doc = "Makes the roll that a resting fighter put off, and says whether it can defend.",
  doc_ja = "防御時の気絶判定：安静にして見送っていた気絶判定を行い、能動防御ができるかどうかを返す。",
  returns = "boolean",
}, function(unit)
  if unit.resting then rule.call("consciousness.roll", unit) end
  unit.resting = false
  return common.active(unit)
end)

-- Death

field("life", {
  doc = "Whether the fighter lives. In any state but alive, it is out of the fight.",
  doc_ja = "生きているかどうか。「生存」以外は戦闘に加われない",
  values = { "alive", "mortally_wounded", "dead", "destroyed" },
  reset = "never",
})

rule.define("death.suffer", {
  doc = "{ unit } comes to a worse state of `life`.",
  doc_ja = "生死の悪化：ユニットの生死を、致命傷や死亡など、今より悪い状態にする。",
}, function(fate)
  local was_active = common.active(fate.unit)
  fate.unit.life = fate.life
  emit(fate.life, { unit = fate.unit })
  if was_active then rule.call("unit.collapse", fate.unit) end
end)

rule.define("death.check", {
  doc = "Calls for a death roll at each multiple of -HP that { unit } has passed since it had `before` HP.",
  doc_ja = "死亡判定の要否：今回の負傷でHPが最大値の-1倍、-2倍……に達するたびに、死亡判定を行わせる。",
}, function(wound)
  local unit = wound.unit
  local function passed(multiple)
    local mark = -multiple * unit.sheet.hp
    return wound.before > mark and unit.hp <= mark
  end
  if passed(10) then return rule.call("death.suffer", { unit = unit, life = "destroyed" }) end
  if unit.life == "dead" or unit.life == "destroyed" then return end
  if unit.hp <= -5 * unit.sheet.hp then return rule.call("death.suffer", { unit = unit, life = "dead" }) end
  for multiple = 1, 4 do
    if passed(multiple) then queue("death.roll", unit) end
  end
end)

rule.define("death.skill", {
  doc = "The target of a fighter's roll against death.",
  doc_ja = "死亡判定の目標値：死亡に耐える判定の目標値を返す。",
  returns = "modifiers",
}, function(unit)
  return rule.call("skill.stat", { unit = unit, stat = "ht" })
end)

rule.define("death.roll", {
  doc = "A fighter rolls against death. Its first failure by only 1 or 2 is a mortal wound instead.",
  doc_ja = "死亡判定：失敗すると死亡するが、1か2の差での失敗は、最初の1回だけ致命傷で済む。",
}, function(unit)
  if unit.life == "dead" then return end
  local result = rule.call("check.roll", { unit = unit, purpose = "death", skill = rule.call("death.skill", unit) })
  if result.success then return end
  local life = "dead"
  if unit.life == "alive" and result.margin >= -2 then life = "mortally_wounded" end
  rule.call("death.suffer", { unit = unit, life = life })
end)
