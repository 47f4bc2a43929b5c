field("chill", { max = 2, default = 1 })

rule.adjust("pool.base", function(pool, check)
  return pool:add("chill", -check.unit.chill)
end)
