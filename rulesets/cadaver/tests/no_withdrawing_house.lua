rule.adjust("action.withdraw.refusal", function() return "there is nowhere to go" end)
