-- Encumbrance (荷重): what a fighter carries, against its Basic Lift.
local gear = require("gear")

local LOAD_LIMITS = { 1, 2, 3, 6, 10 }

sheet("encumbrance", { doc = "Its level of encumbrance. Left out, it follows from the load.", min = 0, max = 4 })
sheet("load", {
  doc = "The pounds that it carries besides its listed weapons, shield and armor.",
  kind = "number",
  min = 0,
  max = 9999999,
  default = 0,
  check = function(unit)
    if unit.sheet.encumbrance then
      return unit.load > 0 and "load is not used when encumbrance is given; remove one of the two" or nil
    end
    local weight, most = rule.call("load.weight", unit), LOAD_LIMITS[5] * rule.call("load.basic_lift", unit)
    if weight > most then
      return ("%s carries %g lb, and ST %d can carry %g; carry less, or give encumbrance = 4"):format(unit.name, weight, unit.st, most)
    end
  end,
})

field("encumbrance", { doc = "Its level of encumbrance, from 0 to 4.", max = 4 })

rule.define("load.basic_lift", { doc = "Basic Lift, in pounds.", returns = "number" }, function(unit)
  local lift = unit.st * unit.st / 5
  return lift >= 10 and math.floor(lift + 0.5) or lift
end)

rule.define("load.weight", { doc = "The pounds that a fighter brings to the fight.", returns = "number" }, function(unit)
  local weight = unit.load
  for _, items in ipairs({ gear.equipment(unit), unit.armor }) do
    for _, item in ipairs(items) do weight = weight + (item.weight or 0) end
  end
  return weight
end)

rule.define("load.level", { doc = "The level of encumbrance that a fighter starts with.", returns = "integer" }, function(unit)
  if unit.sheet.encumbrance then return unit.sheet.encumbrance end
  local weight, lift = rule.call("load.weight", unit), rule.call("load.basic_lift", unit)
  for level = 0, 3 do
    if weight <= LOAD_LIMITS[level + 1] * lift then return level end
  end
  return 4
end)

rule.after("unit.join", function(unit) unit.encumbrance = rule.call("load.level", unit) end)
