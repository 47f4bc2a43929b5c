local S = require("tests.support")

--- A hits B with a weapon. Both have ST 12, and roll `contest` in that order.
local function hit(t, weapon, contest)
  local f = S.duel(t, { weapons = { weapon } }, { dr = 9, answers = { defense = "none" } }, {}, { "hooked" })
  return S.act(f, { attack = 10, damage = 1, hook = contest }, "attack", "A", "B").B.posture
end

local HOOK = { base = "war_hook", skill = 14 }

test("the target falls if it loses the contest, even when its armor stops the blow", function(t)
  t:equal(hit(t, HOOK, { 9, 10 }), "lying")
end)

test("it keeps its feet on a tie", function(t)
  t:equal(hit(t, HOOK, { 10, 10 }), "standing")
end)

test("only a weapon with the effect hooks", function(t)
  t:equal(hit(t, S.SWORD), "standing")
  t:equal(hit(t, S.over(S.SWORD, { effects = { "hooked" } }), { 9, 10 }), "lying")
end)
