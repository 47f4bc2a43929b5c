-- Using a weapon: whether it is ready, how far it reaches, and the skill with it.
--
-- The subject of these rules is a `use`: { unit, weapon }.
local gear = require("gear")

rule.define("weapon.refusal", { doc = "Why a weapon cannot be used now.", returns = "reason" }, function(use)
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
  returns = "table",
}, function(use)
  local near, far = gear.read_reach(gear.stat(use.weapon, use.mode, "reach"))
  return { near = near, far = far }
end)

rule.define("weapon.stays_ready", {
  doc = "Whether a weapon is still ready after an attack.",
  returns = "boolean",
}, function(_use)
  return true
end)

rule.define("weapon.level", { doc = "A fighter's own level with a weapon.", returns = "modifiers" }, function(use)
  if use.weapon.skill then return modifiers("skill", use.weapon.skill) end
  local style = rule.call("unarmed.style", use)
  return modifiers(style, use.unit[style])
end)

rule.define("weapon.off_hand", {
  doc = "What the hand that holds a weapon adds to skill.",
  returns = "integer",
}, function(use)
  if use.unit.off_hand == use.weapon and use.weapon.hands == 1 then return -4 end
  return 0
end)

rule.define("weapon.too_weak", {
  doc = "The penalty to skill for low ST: -1 for each point below the ST that the weapon needs.",
  returns = "integer",
}, function(use)
  return math.min(0, use.unit.st - (use.weapon.st or 0))
end)

rule.define("weapon.skill", {
  doc = "A fighter's level with a weapon, after the penalties for the off hand and for low ST.",
  returns = "modifiers",
}, function(use)
  return rule.call("weapon.level", use)
    :add("off_hand", rule.call("weapon.off_hand", use))
    :add("too_weak", rule.call("weapon.too_weak", use))
end)
