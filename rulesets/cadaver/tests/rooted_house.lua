rule.adjust("movement.refusal", function(reason, act)
  if act.actor.name == "A" then return "{actor} is rooted" end
  return reason
end)
