local S = require("tests.support")

--- What A is left with after a fumble: its posture, its HP, and whether its sword is dropped or unready.
local function fumble(t, on_table)
  local a = S.duel(t, {}, {}, {}, { "fumbles" }):force { attack = { 6, 6, 6 }, ["fumble.table"] = { on_table } }:act("attack", "A", "B").A
  return { a.posture, a.hp, a.weapons[1].dropped, a.weapons[1].unready }
end

test("a 1 is a fall, which drops the weapon", function(t)
  t:equal(fumble(t, 1), { "lying", 12, true, false })
end)

test("a 2 costs 1 HP", function(t)
  t:equal(fumble(t, 2), { "standing", 11, false, false })
end)

test("a 3 or 4 drops the weapon", function(t)
  t:equal(fumble(t, 4), { "standing", 12, true, false })
end)

test("a 5 leaves the weapon unready", function(t)
  t:equal(fumble(t, 5), { "standing", 12, false, true })
end)

test("a 6 does nothing", function(t)
  t:equal(fumble(t, 6), { "standing", 12, false, false })
end)
