-- An art that tactics know nothing of. To use it takes two answers: to prepare, and then which art.
field("whetted", { doc = "It has whetted its weapon this turn.", default = false, reset = "turn" })

local function add_dice(pool, check)
  if check.unit.whetted and check.purpose == "attack" then return pool:add("whetting", 3) end
  return pool
end

art("whetting", {
  doc = "Pay 3 HP: this turn's attack rolls 3 dice more.",
  timing = "minor", limit = "round", cost = 3, role = "unit",
  adjust = { ["pool.base"] = add_dice },
  after = { ["art.resolve"] = function(use) use.actor.whetted = true end },
})

art("posturing", { doc = "Pay 3 HP, for nothing.", timing = "minor", limit = "round", cost = 3 })
