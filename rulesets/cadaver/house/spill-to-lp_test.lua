-- Aster deals 10 to Bram, who has 14 LP.
local function blow(t, set)
  local f = t:fight("cadaver/duel", { house = { "spill-to-lp" }, set = set })
  f:pin("Bram", { reflex_dice = 0, at_zero_hp = "overdrive", release_overdrive = false })
  f:force { attack = { 6, 1, 1, 1, 1 }, defense = { 1, 1, 1, 1 }, damage = { 5, 5 } }
  return f:act("attack", "Aster", "Bram").Bram
end

test("damage that HP can take leaves LP alone", function(t)
  t:equal(blow(t, { ["Bram.hp"] = 10 }).lp, 14)
end)

test("the rest comes off LP, and only once", function(t)
  t:equal(blow(t, { ["Bram.hp"] = 4 }).lp, 14 - 6)
  t:equal(blow(t, { ["Bram.hp"] = 4, excess_to_lp = true }).lp, 14 - 6)
end)

test("a spill that takes the last LP leaves none to enter overdrive with", function(t)
  local bram = blow(t, { ["Bram.hp"] = 4, ["Bram.lp"] = 5 })
  t:equal({ bram.lp, bram.overdrive, bram.down }, { 0, false, true })
end)
