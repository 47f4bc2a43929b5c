-- A small game unlike the built-in ones: a d20 against armor.
schedule { round = { { "turn" } }, initiative = { "speed" }, after_action = "judge" }

sheet("speed", { kind = "number", default = 1.5 })
sheet("life", { min = 1, required = true })
sheet("armor", { default = function(unit) return unit.life + 5 end })
item_kind("tool", { keys = { damage = { kind = "dice", default = "1d4" } } })
sheet("tools", { of = "tool", list = true })
sheet("charm", { of = "tool" })
tool("club", { damage = "1d6" })

field("life", { max = "life" })
field("stance", { values = { "open", "guarded" }, reset = "turn" })
field("rival", { kind = "unit" })
field("held", { kind = "item" })
field("scars", { index = { "arm", "leg" }, max = 3 })
field("notches", { scope = "tool" })
field("swings", { scope = "fight" })

option.define("bonus", { default = 0, min = 0, max = 5 })

question("move", { kind = "action" })
question("target", { kind = "unit" })
question("tool", { kind = "item", of = "tool" })
event("swing", { en = "{actor} swings ({bonus}) {dice}." })

rule.define("speed", "Who acts first.", function(unit) return unit.speed end)
rule.define("turn", "A unit's turn.", function(unit) offer("move", unit) end)
rule.define("tactics.move", "Always swings.", function() return "swing" end)
rule.define("judge", "Ends the fight.", function(actor)
  if actor.rival and actor.rival.life == 0 then fight.finish(actor.side) end
end)

rule.define("bonus", { doc = "What a swing adds.", returns = "modifiers" }, function()
  return modifiers("base", option.get("bonus"))
end)
rule.define("damage", { doc = "What a hit deals.", returns = "number" }, function(act)
  return roll.sum("damage", act.tool.damage)
end)

action("swing", {
  timing = "move",
  args = {
    { question = "target", refusal = function(act) return act.target == act.actor and "{actor} is no target" or nil end },
    "tool",
  },
  step = function(act)
    local bonus = rule.call("bonus", act)
    local total = roll.sum("swing", "1d20") + bonus.total
    emit("swing", { actor = act.actor, bonus = bonus })
    act.actor.rival, act.actor.held, fight.swings = act.target, act.tool, fight.swings + 1
    if total >= act.target.armor then act.target.life = math.max(0, act.target.life - rule.call("damage", act)) end
  end,
})
