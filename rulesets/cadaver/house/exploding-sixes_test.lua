local function successes(t, count, dice)
  return (t:roll("check " .. count, { ruleset = "cadaver", house = { "exploding-sixes" }, dice = dice }))
end

test("a pool with no 6 is rolled as ever", function(t)
  t:equal(successes(t, 3, { 5, 4, 5 }), 2)
end)

test("each 6 earns a die, and so does a 6 on that one", function(t)
  t:equal(successes(t, 3, { 6, 6, 1, 6, 2, 5 }), 4)
end)

test("one die can beat a whole defense", function(t)
  local f = t:fight("cadaver/duel", { house = { "exploding-sixes" }, set = { ["Aster.melee"] = 1 } }):pin("Bram", { reflex_dice = 0 })
  f:force { attack = { 6, 6, 5 }, defense = { 5, 5, 1, 1 }, damage = { 1, 1 } }
  t:equal(f:act("attack", "Aster", "Bram").Bram.hp, 36 - 2)
end)
