-- Every blow takes one more.
rule.adjust("force", function(force) return force:add("heavy", 1) end)
