rule.adjust("check.critical_on", function(highest, check) return check.level >= 20 and 7 or highest end)

rule.replace("critical.table", dice_table("1d6", {
  { "1-5", "A clean hit" },
  { 6, "A mighty blow", function(hit) hit.maximum = true end },
}))
