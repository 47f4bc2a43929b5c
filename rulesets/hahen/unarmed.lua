-- Bare-handed attacks (素手).
-- 素手での攻撃。
local common = require("common")
local gear = require("gear")

rule.define("unarmed.style", {
  doc = "The best skill that { unit, weapon } can strike with, or `dx` if DX is better.",
  doc_ja = "素手攻撃の技能：その素手攻撃に使えるいちばん高い技能を返す（敏捷力のほうが高ければ敏捷力）。",
  returns = "text",
}, function(use)
  local styles = { unpack(use.weapon.styles) }
  table.insert(styles, "dx")
  local best = lists.best(styles, function(style) return use.unit[style] or 0 end)
  return best
end)

rule.define("unarmed.bonus", {
  doc = "What training adds to each die of an unarmed hit.",
  doc_ja = "素手のダメージ修正：技能によって、素手攻撃のダメージのダイス1個ごとに加わる値を返す。",
  returns = "integer",
}, function(hit)
  local unit = hit.attacker
  local style = rule.call("unarmed.style", { unit = unit, weapon = hit.weapon })
  local lead = unit[style] - unit.dx
  if style == "karate" and lead >= 1 then return 2 end
  if style == "karate" then return 1 end
  if style == "brawling" and lead >= 2 then return 1 end
  return 0
end)

weapon("punch", {
  ja = "パンチ", natural = true, damage = "thr-1", type = "cr", reach = "C",
  styles = { "karate", "boxing", "brawling" },
  adjust = { ["weapon.refusal"] = function(reason, use)
    if gear.free_hands(use.unit) > 0 then return reason end
    return { en = "{actor} has no hand free to punch with", ja = "{actor}にはパンチに使える手がありません" }
  end },
})

effect("kick", {
  doc = "A kick is at -2 to skill. After a miss, the kicker needs a DX roll to stay up.",
  doc_ja = "命中判定に-2。外れたら、敏捷力判定に成功しないと転倒する",
  adjust = { ["weapon.level"] = function(skill) return skill:add("kick", -2) end },
  after = { ["attack.missed"] = function(attack)
    local unit = attack.attacker
    if attack.stray or unit.posture == "lying" or not common.active(unit) then return end
    local result = rule.call("check.stat", { unit = unit, stat = "dx", purpose = "balance" })
    if not result.success then rule.call("unit.fall", unit) end
  end },
})

weapon("kick", {
  ja = "キック", natural = true, damage = "thr", type = "cr", reach = "C,1", styles = { "karate", "brawling" },
  effects = { "kick" },
})

weapon("bite", { ja = "噛みつき", natural = true, damage = "thr-1", type = "cr", reach = "C" })
