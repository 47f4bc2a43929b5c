-- For hahen: a trait, a maneuver with its tactics, and a question in the middle of a defense.
local gear = require("gear")
local line = require("line")
local maneuver = require("maneuver")

trait("thick_hide", { role = "target", adjust = { ["damage.dr"] = function(dr) return dr + 10 end } })

maneuver.define("breathe", {
  doc = "Spends 2 FP to regain 1 HP.",
  refusal = function(act) return act.actor.fp < 2 and "{actor} is too tired" or nil end,
  perform = function(act) act.actor.fp, act.actor.hp = act.actor.fp - 2, math.min(act.actor.sheet.hp, act.actor.hp + 1) end,
})
rule.adjust("tactics.maneuver", function(answer, q) return q.unit.hp == 0 and q.allows("breathe") and "breathe" or answer end)

question("strain", { default = false, en = "Does {unit} strain?" })
rule.after("retreat.choose", function(defense)
  if defense.unit.fp > 0 and ask("strain", defense.unit, { about = defense }) then
    defense.unit.fp, defense.strained = defense.unit.fp - 1, true
  end
end)
rule.adjust("defense.skill", function(skill, defense) return skill:add("strain", defense.strained and 2 or 0) end)

rule.adjust("attack.skill", function(skill, attack)
  local near = not gear.ranged(attack.mode) and line.distance(attack.attacker, attack.target) <= 1
  return skill:add("near", near and 1 or 0)
end)
