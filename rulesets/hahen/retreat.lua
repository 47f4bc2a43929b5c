-- Retreat (後退): a step away from the attacker, for a better defense. The subject is a `defense`.
-- 後退：攻撃者から1歩離れて、能動防御を有利にする。
local common = require("common")
local gear = require("gear")
local line = require("line")

option.define("retreat_bonus", {
  doc = "Whether a retreat's bonus is for one defense, or lasts against that attacker until the defender's next turn.",
  doc_ja = "後退のボーナスは防御1回だけか、次のターンまでその攻撃者に続くか",
  values = { "once", "lasting" },
  default = "once",
})

field("retreated_from", {
  doc = "The attacker that the fighter has spent this turn's retreat on.",
  doc_ja = "このターンの後退を、どの攻撃者に対して使ったか",
  kind = "unit", reset = "turn", bookkeeping = true,
})

question("retreat", {
  doc = "Whether to retreat with this defense.",
  doc_ja = "この能動防御で後退するかどうか",
  default = false,
  en = "Does {unit} retreat from {attacker} with the {kind}?",
  ja = "{unit}は「{kind}」で{attacker}から後退しますか？",
})

rule.define("retreat.bonus", {
  doc = "What a retreat adds to the defense.",
  doc_ja = "後退のボーナス：後退によって能動防御に加わる修正を返す。",
  returns = "integer",
}, function(_defense)
  return 3
end)

local function no(en, ja, with)
  return { en = "no retreat: " .. en, ja = "後退不可：" .. ja, with = with }
end

rule.define("retreat.kind_refusal", {
  doc = "Why this kind of defense cannot retreat. Only a dodge, a bare-handed parry or a fencing parry can.",
  doc_ja = "後退できない防御：その防ぎ方では後退できない理由を返す（できるのは「よけ」と、素手かフェンシング武器の「受け」だけ）。",
  returns = "reason",
}, function(defense)
  if defense.kind == "block" then return no("a block cannot be made with one", "「止め」では後退できません") end
  if defense.with and not defense.with.fencing then
    return no("the {with} is not a fencing weapon", "{with}はフェンシング武器ではありません", defense.with)
  end
end)

--- Whether the bonus of an earlier retreat from this attacker still holds.
local function lasts(defense)
  return option.get("retreat_bonus") == "lasting" and defense.unit.retreated_from == defense.attacker
end

rule.define("retreat.refusal", {
  doc = "Why a defense cannot have a retreat's bonus.",
  doc_ja = "後退できない理由：その能動防御で後退のボーナスを得られないとき、その理由を返す。",
  returns = "reason",
}, function(defense)
  local unit = defense.unit
  if gear.ranged(defense.mode) then return no("it is a ranged attack", "射撃武器による攻撃からは後退できません") end
  local unsuited = rule.call("retreat.kind_refusal", defense)
  if unsuited then return unsuited end
  if lasts(defense) then return nil end
  if unit.retreated_from then return no("{unit} has retreated this turn", "このターンはすでに後退しました") end
  if unit.posture == "sitting" then return no("{unit} is sitting", "{unit}は座っています") end
  if unit.posture == "kneeling" then return no("{unit} is kneeling", "{unit}は膝立ちです") end
  if rule.call("stun.defense", unit) < 0 then return no("{unit} is stunned", "{unit}は朦朧状態です") end
  if unit.guard == "moving" then return no("{unit} made a Move and Attack", "移動攻撃の直後です") end
  local away = -line.direction(unit, defense.attacker)
  if not line.has_room(unit, away) then return no("{unit} has no room to step", "{unit}には下がる場所がありません") end
  return common.ask_refusal("movement.refusal", { unit = unit, meters = 1, turns = false })
end)

rule.define("retreat.choose", {
  doc = "Whether a defense has a retreat. It is declared before the roll.",
  doc_ja = "後退の宣言：能動防御で後退するかどうかを、振る前に決める。",
  returns = "boolean",
}, function(defense)
  if lasts(defense) then return not rule.call("retreat.refusal", defense) end
  return ask("retreat", defense.unit, {
    about = defense,
    refusal = function(retreats)
      if retreats then return rule.call("retreat.refusal", defense) end
    end,
  })
end)

rule.define("retreat.step", {
  doc = "Takes the step of a retreat. The fighter steps whatever the roll, and the attack still resolves.",
  doc_ja = "後退のステップ：判定の成否にかかわらず1歩下がり、攻撃はそのまま解決する。",
}, function(defense)
  local unit = defense.unit
  if not defense.retreat or lasts(defense) then return end
  unit.retreated_from = defense.attacker
  local to = unit.position - line.direction(unit, defense.attacker)
  emit("retreat", { unit = unit, to = to })
  rule.call("movement.walk", { unit = unit, to = to })
end)
