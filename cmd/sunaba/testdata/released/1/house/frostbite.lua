-- For cadaver: a weapon that chills, an art that warms, a table and a refusal.
local common = require("common")

option.define("chill_limit", { default = 2, min = 0, max = 5 })
field("chill", { max = 5 })
event("chilled", { en = "{unit} is chilled." })

weapon("icicle", {
  kind = "melee", attribute = "body", damage = "1d6",
  after = { ["damage.apply"] = function(hit)
    hit.target.chill = math.min(option.get("chill_limit"), hit.target.chill + 1)
    emit("chilled", { unit = hit.target })
  end },
})

art("kindle", {
  timing = "minor", cost = 3, limit = "round", role = "unit",
  after = { ["art.resolve"] = function(use) use.actor.chill = 0 end },
})

rule.adjust("pool.base", function(pool, check) return pool:add("chill", -check.unit.chill) end)
rule.adjust("damage.total", function(damage, hit) return damage:add("sharp", hit.counter and 3 or 0) end)
rule.replace("critical.margin", function() return 9 end)

rule.adjust("action.withdraw.refusal", function(reason, act)
  if common.active(act.actor) and act.actor.chill > 0 then return "{actor} is too cold to withdraw" end
  return reason
end)
