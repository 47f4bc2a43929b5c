-- Everyone has a shield: 2 dice more to defend.
rule.adjust("pool.base", function(pool, check)
  return check.purpose == "defense" and pool:add("shield", 2) or pool
end)
