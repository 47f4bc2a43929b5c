-- A question that tactics know nothing of.
question("strain", { doc = "Whether to pay 1 FP for 2 more on a defense.", default = false, en = "Does {unit} strain?" })

rule.after("retreat.choose", function(defense)
  defense.strains = defense.unit.fp > 0 and ask("strain", defense.unit)
  if defense.strains then defense.unit.fp = defense.unit.fp - 1 end
end)

rule.adjust("defense.skill", function(skill, defense)
  return skill:add("strain", defense.strains and 2 or 0)
end)
