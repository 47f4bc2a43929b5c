local S = require("tests.support")

-- A's sword (1d crushing) scores a critical on B, who has 12 HP and DR 3.
local function critical(t, on_table, damage)
  local f = S.duel(t, {}, { dr = 3 }, {}, { "critical-hits" })
  return f:force { attack = { 1, 1, 1 }, ["critical.table"] = on_table, damage = damage or { 4 } }:act("attack", "A", "B").B
end

test("a 2 doubles the damage before DR", function(t)
  t:equal(critical(t, { 1, 1 }).hp, 12 - (2 * 4 - 3))
end)

test("a 3 or 4 halves DR, rounded down", function(t)
  t:equal(critical(t, { 1, 3 }).hp, 12 - (4 - 1))
end)

test("a 5 to 8 is a plain hit, even on an attack roll of 3", function(t)
  t:equal(critical(t, { 4, 4 }).hp, 12 - (4 - 3))
end)

test("a 9 or 10 costs the target its next turn", function(t)
  t:ok(critical(t, { 4, 5 }).loses_turn)
end)

test("an 11 disarms", function(t)
  t:ok(critical(t, { 5, 6 }).weapons[1].dropped)
end)

test("a 12 deals the most damage", function(t)
  t:equal(critical(t, { 6, 6 }, {}).hp, 12 - (6 - 3))
end)
