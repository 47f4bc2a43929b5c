local function duel(t)
  local f = t:fight("cadaver/duel", { house = { "frostbite.lua" }, set = { ["Aster.weapons.1"] = "icicle", ["Bram.arts.1"] = "kindle" } })
  return f:pin("Aster", { reflex_dice = 0 }):pin("Bram", { reflex_dice = 0 })
end

test("a hit chills, and the cold cannot withdraw", function(t)
  local f = duel(t)
  f:force { attack = { 6, 6, 6, 6, 6 }, defense = { 1, 1, 1, 1 }, damage = { 4 } }:act("attack", "Aster", "Bram")
  t:equal({ f.Bram.chill, #f:events("chilled"), #f:events("critical_hit") }, { 1, 1, 0 })
  t:contains(f:refusal("withdraw", "Bram"), "too cold")
end)

test("chill costs a die, and a counter is sharp", function(t)
  local f = duel(t):start()
  f.Aster.chill = 2
  f:force { attack = { 1, 1, 1 }, defense = { 6, 1, 1, 1 }, damage = { 2, 3 } }:act("attack", "Aster", "Bram")
  t:equal(f.Aster.hp, 30 - (2 + 3 + 3))
end)
