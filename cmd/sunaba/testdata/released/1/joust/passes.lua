-- A pass hits when a d6 is at or under the knight's skill.
local tilt = require("tilt")

schedule { round = { { "turn" } }, initiative = { "pace" }, takes_turn = "mounted", after_action = "judge", closing = { "honors" }, status = "status" }

question("move", { kind = "action" })
question("target", { kind = "unit" })
question("lance", { kind = "item", of = "lance" })
question("yield", { default = false, en = "Does {unit} yield?" })
event("pass", { en = "{actor} rides at {target} {dice}: {outcome}", ja = "{actor}が{target}に突撃 {dice}：{outcome}" })
event("blow", { en = "{target} takes {force}.", level = 3 })
event("unhorsed", { en = "{unit} falls." })

rule.define("pace", "Who rides first.", function(knight) return knight.pace end)
rule.define("mounted", { doc = "Whether it rides.", returns = "boolean" }, function(knight) return knight.seat > 0 end)
rule.define("turn", "A knight's turn.", function(knight) offer("move", knight) end)
rule.define("tactics.move", "Always rides.", function(q) return q.allows("ride") and "ride" or q.default end)
tactics("idle", { move = function() return "none" end })

rule.define("force", { doc = "What a hit takes from the seat.", returns = "modifiers" }, function(act)
  return modifiers("lance", act.lance.force):add("plate", -math.min(act.lance.force - 1, act.target.plate.chest))
end)

rule.define("crowd", "What the crowd makes of a hit.", dice_table("1d6", {
  { "1-4", "Silence" },
  { "5-6", { en = "Cheers", ja = "歓声" }, function(act) act.actor.renown = act.actor.renown + 1 end },
}))

rule.define("blow", "A hit lands.", function(act)
  local force = rule.call("force", act)
  emit("blow", { target = act.target, force = force })
  act.target.seat = math.max(0, act.target.seat - force.total)
  if act.target.seat > 0 and ask("yield", act.target, { about = act }) then act.target.seat = 0 end
  if option.get("crowd") then queue("crowd", act) end
end)

action("ride", {
  doc = "Makes a pass.",
  timing = "move",
  args = {
    {
      question = "target",
      options = function(act) return tilt.foes(act.actor) end,
      refusal = function(act) return act.target.side == act.actor.side and "{target} is a friend" or nil end,
    },
    { question = "lance", optional = true },
  },
  step = function(act)
    local check = contest.under(act.actor.skill + take_modifier(act.actor), roll.sum("pass", "1d6"))
    fight.passes = math.min(3, fight.passes + 1)
    emit("pass", { actor = act.actor, target = act.target, outcome = check.success and "hit" or "miss" })
    if check.success then queue("blow", act) end
  end,
})

rule.define("unhorse", "A knight falls.", function(knight) emit("unhorsed", { unit = knight }) end)
rule.define("judge", "The last side in the saddle wins.", function(knight)
  if #tilt.foes(knight) == 0 then fight.finish(knight.side) end
end)
rule.define("honors", "Those who stayed up gain renown.", function()
  for _, knight in ipairs(fight.order()) do
    if knight.seat > 0 then knight.renown = knight.renown + 1 end
  end
end)

notation("tilt", {
  doc = "One pass at a skill.",
  patterns = { "tilt {skill}" },
  example = "tilt 3",
  roll = function(typed)
    local total = roll.sum("pass", "1d6")
    local check = contest.under(typed.skill, total)
    return { outcome = check.success and "hit" or "miss", total = total, success = check.success, margin = check.margin }
  end,
})
