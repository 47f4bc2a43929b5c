-- Using a weapon: whether it is ready, how far it reaches, and the skill with it.
-- 武器の準備状態、長さ、技能レベル。
--
-- The subject of these rules is a `use`: { unit, weapon }.
local gear = require("gear")

rule.define("weapon.refusal", {
  doc = "Why a weapon cannot be used now.",
  doc_ja = "武器を使えない理由：その武器を今は使えないとき、その理由を返す。",
  returns = "reason",
}, function(use)
  local weapon = use.weapon
  if gear.ready(weapon) then return end
  if weapon.dropped then
    return {
      en = "the {weapon} is on the ground; pick it up with ready",
      ja = "{weapon}は落ちています。「準備」で拾ってください",
    }
  end
  return {
    en = "the {weapon} is not ready; use ready first",
    ja = "{weapon}は非準備です。先に「準備」を行ってください",
  }
end)

rule.define("weapon.reach", {
  doc = "The { near, far } meters that { weapon, mode } reaches. Reach C is 0.",
  doc_ja = "武器の長さ：その使い方で届く、最短と最長の距離（m）を返す（長さCは0）。",
  returns = "table",
}, function(use)
  local near, far = gear.read_reach(gear.stat(use.weapon, use.mode, "reach"))
  return { near = near, far = far }
end)

rule.define("weapon.stays_ready", {
  doc = "Whether a weapon is still ready after an attack.",
  doc_ja = "準備状態を保てるか：攻撃した後も、武器が準備状態のままかどうかを返す。",
  returns = "boolean",
}, function(_use)
  return true
end)

rule.define("weapon.level", {
  doc = "A fighter's own level with a weapon.",
  doc_ja = "武器の技能レベル：修正を加える前の、その武器の技能レベルを返す。",
  returns = "modifiers",
}, function(use)
  if use.weapon.skill then return modifiers("skill", use.weapon.skill) end
  local style = rule.call("unarmed.style", use)
  return modifiers(style, use.unit[style])
end)

rule.define("weapon.off_hand", {
  doc = "What the hand that holds a weapon adds to skill.",
  doc_ja = "逆手の修正：武器をどちらの手に持つかによって、技能に加わる修正を返す。",
  returns = "integer",
}, function(use)
  if use.unit.off_hand == use.weapon and use.weapon.hands == 1 then return -4 end
  return 0
end)

rule.define("weapon.too_weak", {
  doc = "The penalty to skill for low ST: -1 for each point below the ST that the weapon needs.",
  doc_ja = "体力不足の修正：武器の必要体力に1足りないごとに-1となる、技能へのペナルティを返す。",
  returns = "integer",
}, function(use)
  return math.min(0, use.unit.st - (use.weapon.st or 0))
end)

rule.define("weapon.skill", {
  doc = "A fighter's level with a weapon, after the penalties for the off hand and for low ST.",
  doc_ja = "修正後の武器技能：逆手と体力不足のペナルティを加えた、武器の技能レベルを返す。",
  returns = "modifiers",
}, function(use)
  return rule.call("weapon.level", use)
    :add("off_hand", rule.call("weapon.off_hand", use))
    :add("too_weak", rule.call("weapon.too_weak", use))
end)
