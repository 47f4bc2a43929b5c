-- Aster (2d6+3) scores a critical on Bram (36 HP, 14 LP, Melee 4, 2 reflex dice, defense 3).
local function critical(t, on_table, damage)
  local f = t:fight("cadaver/duel", { house = { "grim-criticals" } }):pin("Bram", { reflex_dice = 0 })
  f:force { attack = { 6, 6, 6, 1, 1 }, defense = { 1, 1, 1, 1 }, ["critical.table"] = on_table, damage = damage or { 2, 3 } }
  return f:act("attack", "Aster", "Bram")
end

test("a 2 or 3 costs 2 LP", function(t)
  local f = critical(t, { 1, 2 })
  t:equal({ f.Bram.lp, f.Bram.hp }, { 12, 36 - 5 })
end)

test("a 4 or 5 takes the round's reflex dice", function(t)
  t:equal(critical(t, { 2, 2 }):rule("reflex.left", "Bram"), 0)
end)

test("a 6 to 8 deals 2d6 more", function(t)
  t:equal(critical(t, { 4, 4 }, { 2, 3, 6, 1 }).Bram.hp, 36 - 5 - 7)
end)

test("a 9 or 10 lowers the stat that defended", function(t)
  t:equal(critical(t, { 4, 5 }).Bram.melee, 3)
end)

test("an 11 or 12 ignores defense", function(t)
  t:equal(critical(t, { 6, 6 }).Bram.hp, 36 - (5 + 3))
end)
