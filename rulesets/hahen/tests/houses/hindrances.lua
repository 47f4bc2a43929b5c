-- Three hindrances, each of them one adjustment.
field("pinned", { doc = "It cannot stand up.", default = false })
field("rooted", { doc = "It cannot leave its meter.", default = false })
field("cowed", { doc = "It can only defend itself.", default = false })

rule.adjust("posture.refusal", function(reason, change)
  if change.unit.pinned and change.posture == "standing" then return "{unit} is pinned" end
  return reason
end)

rule.adjust("movement.refusal", function(reason, move)
  if move.unit.rooted and (move.meters > 0 or move.circles) then return { en = "{actor} is rooted", ja = "{unit}は動けません" } end
  return reason
end)

rule.adjust("maneuver.refusal", function(reason, choice)
  if choice.unit.cowed and choice.action ~= "all_out_defense" then return "{unit} is too cowed for {action}" end
  return reason
end)
