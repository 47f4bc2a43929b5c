-- Aster has 3 reflex dice, and Bram 2.
local function duel(t)
  return t:fight("cadaver/duel", { house = { "charge" } }):pin("Bram", { reflex_dice = 0 })
end

test("each charge costs a reflex die, and adds 1d6 to the next hit only", function(t)
  local f = duel(t):act("charge", "Aster"):act("charge", "Aster")
  t:equal(f:rule("reflex.left", "Aster"), 1)
  t:contains(f:status("Aster").conditions, "charged")
  f:force { attack = { 6, 1, 1, 1, 1 }, defense = { 1, 1, 1, 1 }, damage = { 1, 1 }, charge = { 4, 5 } }
  f:act("attack", "Aster", "Bram")
  t:equal({ f.Bram.hp, f.Aster.charge }, { 36 - 2 - 9, 0 })
end)

test("a miss keeps the charge", function(t)
  local f = duel(t):act("charge", "Aster"):force { attack = { 1, 1, 1, 1, 1 }, defense = { 1, 1, 1, 1 } }
  t:equal(f:act("attack", "Aster", "Bram").Aster.charge, 1)
end)

test("it needs a reflex die, and stops at three", function(t)
  t:contains(duel(t):act("charge", "Bram"):act("charge", "Bram"):refusal("charge", "Bram"), "no reflex die")
  local f = duel(t)
  f.Aster.charge = 3
  t:contains(f:refusal("charge", "Aster"), "no more")
end)

test("tactics charge with a spare minor action", function(t)
  t:equal(duel(t):pin("Aster", { major = "none" }):next_turn().Aster.charge, 1)
end)
