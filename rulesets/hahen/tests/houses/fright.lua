-- Doing nothing calls for a roll on Will, and then a contest of it. The GM is asked for the rest.
rule.after("maneuver.do_nothing", function(act)
  take_action("check", { actor = act.actor, stat = "will" })
  take_action("contest", { actor = act.actor, stat = "will", opposing_stat = "will", contest = "quick" })
end)
