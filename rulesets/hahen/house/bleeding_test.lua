local S = require("tests.support")

--- A hits B (HT 12, 12 HP, no DR) with one die of damage.
local function wound(t, type, face)
  local f = S.duel(t, { weapons = { S.over(S.SWORD, { type = type }) } }, { answers = { defense = "none" } }, {}, { "bleeding" })
  return S.act(f, { attack = 7, damage = face }, "attack", "A", "B")
end

test("a cut or a stab of 3 bleeds, but not a smaller one or a bruise", function(t)
  t:equal({ wound(t, "cut", 2).B.bleeding, wound(t, "imp", 2).B.bleeding }, { 1, 1 })
  t:equal({ wound(t, "imp", 1).B.bleeding, wound(t, "cr", 5).B.bleeding }, { 0, 0 })
end)

test("it costs 1 HP a turn, until a roll at HT less the wounds succeeds", function(t)
  local f = wound(t, "cut", 2)
  t:contains(f:status("B").conditions, "bleeding")
  S.act(f, { bleeding = 12 }, "do_nothing", "B")
  t:equal({ f.B.hp, f.B.bleeding }, { 12 - 3 - 1, 1 })
  S.act(f, { bleeding = 11 }, "do_nothing", "B"):act("do_nothing", "B")
  t:equal({ f.B.hp, f.B.bleeding }, { 8, 0 })
end)
