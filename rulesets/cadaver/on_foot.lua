-- Fights on foot (生身戦).
-- 生身戦の処理。
-- Order and reflex dice work as for mechs, but the loser of one contest is down:
-- there are no engagements, weapons, focus penalty, criticals or overdrive.
local common = require("common")

sheet("resists", {
  doc = "A Soul on foot fights back with Body. A Soul that does not resist is defenseless.",
  doc_ja = "生身の魂魄が肉体で応戦する。抵抗しない魂魄は、判定なしで敗れる",
  default = false,
  check = function(unit)
    if unit.resists and unit.kind ~= "soul" then
      return {
        en = 'resists is only for kind = "soul"; remove it',
        ja = '「抵抗」は 種別 = "魂魄" のユニットだけの項目です。消してください',
      }
    end
  end,
})

rule.define("soul.defenseless", {
  doc = "Whether a unit loses without a roll.",
  doc_ja = "無防備かどうか：そのユニットが、判定なしで敗れる状態かどうかを返す。",
  returns = "boolean",
}, function(unit)
  return unit.kind == "soul" and not unit.resists
end)

rule.define("foot.refusal", {
  doc = "Why a unit on foot cannot attack.",
  doc_ja = "生身で挑めない理由：生身のユニットが攻撃できないとき、その理由を返す。",
  returns = "reason",
}, function(unit)
  if rule.call("soul.defenseless", unit) then
    return {
      en = "{actor} is a defenseless Soul; to let it fight with Body, give its sheet resists = true",
      ja = "{actor}は無防備な魂魄です。肉体で戦わせるにはシートに 抵抗 = true と書いてください",
    }
  end
end)

rule.define("foot.attack", {
  doc = "Both sides roll the stat that the attacker picks. A Soul rolls Body, against a Driver's Melee.",
  doc_ja = "生身戦の攻撃：攻撃側が選んだ能力値で双方が判定する（魂魄は肉体で、御者の白兵と競う）。",
}, function(clash)
  emit("foot_attack", { attacker = clash.attacker, target = clash.target, stat = clash.stat or "body" })
  if rule.call("soul.defenseless", clash.target) then return rule.call("soul.overpowered", clash.target) end
  clash.stat = clash.stat or "melee"
  if not option.get("see_attack_score") then rule.call("defense.declare", clash) end
  queue("attack.roll", clash)
end)

rule.define("foot.defeat", {
  doc = "The loser is down for this scene only: HP and the reflex-dice cap are untouched.",
  doc_ja = "生身戦の敗北：敗者はその場面だけ戦闘不能になり、HPと反射ダイスの上限は変わらない。",
}, function(unit)
  emit("foot_defeat", { unit = unit })
  rule.call("unit.fall", unit)
end)

rule.define("soul.overpowered", {
  doc = "A defenseless Soul loses with no roll.",
  doc_ja = "無防備な魂魄の敗北：無防備な魂魄は、判定なしで敗れる。",
}, function(unit)
  emit("overpowered", { unit = unit })
  rule.call("unit.fall", unit)
end)

rule.define("soul.abandoned", {
  doc = "A defenseless Soul with no one left to fight for it loses at once.",
  doc_ja = "残された魂魄の敗北：代わりに戦う味方がいなくなった無防備な魂魄は、ただちに敗れる。",
}, function()
  local souls = lists.filter(fight.units(), function(unit) return rule.call("soul.defenseless", unit) end)
  if #souls == 0 then return end
  local guarded = {}
  for _, unit in ipairs(fight.units()) do
    if common.active(unit) and not rule.call("soul.defenseless", unit) then guarded[unit.side] = true end
  end
  for _, soul in ipairs(souls) do
    if common.active(soul) and not guarded[soul.side] then rule.call("soul.overpowered", soul) end
  end
end)
