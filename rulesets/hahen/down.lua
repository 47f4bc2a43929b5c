-- Going out of the fight: unconsciousness (気絶) and death (死亡).
local common = require("common")

-- Consciousness

field("unconscious", { doc = "It is out of the fight.", default = false, reset = "session" })
field("resting", { doc = "It did nothing this turn, and rolls to stay conscious only if it defends.", default = false, reset = "turn" })

rule.define("unit.collapse", "A fighter who is out of the fight falls, and holds no one up any more.", function(unit)
  rule.call("close.end", unit)
  rule.call("flank.end", unit)
  unit.waiting_for = "none"
  rule.call("unit.fall", unit)
end)

rule.define("consciousness.lose", "A fighter falls unconscious.", function(unit)
  unit.unconscious = true
  emit("unconscious", { unit = unit })
  rule.call("unit.collapse", unit)
end)

rule.define("consciousness.skill", { doc = "HT, less 1 for each full multiple of HP below zero.", returns = "modifiers" }, function(unit)
  return rule.call("skill.stat", { unit = unit, stat = "ht" }):add("wounds", -math.floor(-unit.hp / unit.sheet.hp))
end)

rule.define("consciousness.roll", "At 0 HP or less, a fighter rolls or falls unconscious.", function(unit)
  if unit.hp > 0 then return end
  local skill = rule.call("consciousness.skill", unit)
  if not rule.call("check.roll", { unit = unit, purpose = "consciousness", skill = skill }).success then rule.call("consciousness.lose", unit) end
end)

rule.after("maneuver.begin", function(act)
  if act.action ~= "do_nothing" then return queue("consciousness.roll", act.actor) end
  act.actor.resting = act.actor.hp <= 0
end)

rule.define("consciousness.on_defense", {
  doc = "Makes the roll that a resting fighter put off, and says whether it can defend.",
  returns = "boolean",
}, function(unit)
  if unit.resting then rule.call("consciousness.roll", unit) end
  unit.resting = false
  return common.active(unit)
end)

-- Death

field("life", { doc = "Anything but alive is out of the fight.", values = { "alive", "mortally_wounded", "dead", "destroyed" }, reset = "never" })

rule.define("death.suffer", "{ unit } comes to a worse state of `life`.", function(fate)
  local was_active = common.active(fate.unit)
  fate.unit.life = fate.life
  emit(fate.life, { unit = fate.unit })
  if was_active then rule.call("unit.collapse", fate.unit) end
end)

rule.define("death.check", "Looks at the marks that { unit } passed on its way down from `before` HP.", function(wound)
  local unit = wound.unit
  local function passed(multiple) return wound.before > -multiple * unit.sheet.hp and unit.hp <= -multiple * unit.sheet.hp end
  if passed(10) then return rule.call("death.suffer", { unit = unit, life = "destroyed" }) end
  if unit.life == "dead" or unit.life == "destroyed" then return end
  if unit.hp <= -5 * unit.sheet.hp then return rule.call("death.suffer", { unit = unit, life = "dead" }) end
  for multiple = 1, 4 do
    if passed(multiple) then queue("death.roll", unit) end
  end
end)

rule.define("death.skill", { doc = "The target of a fighter's roll against death.", returns = "modifiers" }, function(unit)
  return rule.call("skill.stat", { unit = unit, stat = "ht" })
end)

rule.define("death.roll", "Failure kills. By 1 or 2 it is a mortal wound, the first time.", function(unit)
  if unit.life == "dead" then return end
  local result = rule.call("check.roll", { unit = unit, purpose = "death", skill = rule.call("death.skill", unit) })
  if result.success then return end
  rule.call("death.suffer", { unit = unit, life = unit.life == "alive" and result.margin >= -2 and "mortally_wounded" or "dead" })
end)
