local S = require("support")
local driver, soul = S.driver, S.soul

local function duel(t, a, b) return S.fight(t, { driver("A", "red", a), driver("B", "blue", b) }) end

test("88. On foot, the turn order goes by Reflex. Ties go by the character's Will and HP, as they do for mechs", function(t)
  local f = S.fight(t, {
    driver("A", "red", { will = 1, hp = 5 }), driver("B", "blue", { will = 2, hp = 9 }),
    driver("C", "blue", { will = 2, hp = 8 }), driver("D", "blue", { reflex = 3 }),
  })
  t:equal(f:start():order(), { "D", "C", "B", "A" })
end)

test("89. The attacker picks Melee or Shooting, and both units roll that stat. There are no engagements or weapons", function(t)
  local f = duel(t, { melee = 2, shooting = 5 }, { melee = 6, shooting = 1 })
  S.clash(f, { 2, 0 }, { 6, 0 }):act("attack", "A", "B", "melee")
  S.clash(f, { 5, 0 }, { 1, 0 }):act("attack", "A", "B")
  t:equal(lists.pluck(f:events("foot_attack"), "stat"), { "melee", "shooting" })
  t:contains(f:refusal("attack", "A", "B", "body"), "melee or shooting")
  t:contains(f:refusal("engage", "A", "B"), "on foot")
end)

test("90. The loser of the contest goes down, even if the loser was shooting. After a tie, the next unit acts", function(t)
  local shooter = { answers = { major = "attack", stat = "shooting" } }
  local f = duel(t, shooter, shooter)
  S.clash(f, { 3, 1 }, { 3, 1 })
  S.clash(f, { 3, 1 }, { 3, 2 }):finish()
  t:equal({ lists.pluck(f:events("turn"), "unit"), f.B.down, f.outcome }, { { "A", "B" }, true, "red" })
  t:equal(S.clash(duel(t), { 4, 1 }, { 4, 0 }):act("attack", "A", "B", "melee").outcome, "red")
end)

test("91. On foot there are reflex dice, but no focus penalty, bond dice, criticals or overdrive", function(t)
  local f = S.fight(t, {
    driver("A", "red"), driver("B", "blue", { lp = 5, bond = 2, answers = { reflex_dice = 2, bond_dice = 2, at_zero_hp = "overdrive" } }),
  }, { critical = "table" })
  S.clash(f, { 4, 0 }, { 6, 0 }):act("attack", "A", "B", "melee")
  S.clash(f, { 4, 0 }, { 4, 0 }):act("attack", "A", "B", "melee"):next_round()
  S.clash(f, { 4, 4 }, { 6, 0 }):act("attack", "A", "B", "melee")
  t:equal({ f.B.down, f.B.overdrive, f.B.bond, #f:events("critical_hit") }, { true, false, 2, 0 })
end)

test("on foot too, see_attack_score decides whether reflex dice are declared blind", function(t)
  local f = S.fight(t, { driver("A", "red"), driver("B", "blue", { answers = { reflex_dice = 1 } }) }, { see_attack_score = false })
  S.clash(f, { 4, 1 }, { 5, 1 }):act("attack", "A", "B", "melee")
  t:equal(f:asked("reflex_dice")[1].about.score, nil)
end)

test("92. Against soldiers or beasts, make a plain check at a difficulty that the GM sets, or treat them as a squad that acts as one Driver", function(t)
  local f = duel(t, {}, { kind = "squad", melee = 3, answers = { reflex_dice = 1 } })
  t:equal(f:force { check = S.faces(4, 2) }:act("check", "A", "melee", 2):last("check").grade, "success")
  t:equal(S.clash(f, { 4, 1 }, { 4, 2 }):act("attack", "A", "B", "melee").outcome, "blue")
end)

test("93. A defenseless Soul loses without a roll. If the GM lets a Soul resist, it rolls Body", function(t)
  local f = S.fight(t, { driver("A", "red"), soul("S", "blue") }):finish()
  t:equal({ f.outcome, f.round }, { "red", 0 }, "alone")

  f = S.fight(t, { driver("A", "red"), soul("S", "blue"), driver("B", "blue") })
  t:contains(f:refusal("attack", "S", "A"), "defenseless")
  t:equal({ f:act("attack", "A", "S", "melee").S.down, f.outcome or "open" }, { true, "open" }, "beside a Driver")

  f = S.fight(t, { driver("A", "red"), soul("S", "blue", { resists = true }) })
  S.clash(f, { 3, 1 }, { 2, 1 }):act("attack", "A", "S", "shooting")
  t:equal(f:force { check = S.faces(2, 1) }:act("check", "S", "body"):last("check").grade, "success")
  t:equal(S.clash(f, { 2, 1 }, { 4, 0 }):act("attack", "S", "A").outcome, "blue")
end)

test("94. A defeat on foot lasts only for the scene. It does not change HP or the reflex-dice cap", function(t)
  local s = t:session()
  local mechs = S.encounter({ S.mech("A", "red"), S.mech("B", "blue") })
  local f = S.wound(s:fight(mechs), "A", "B", { 2, 3 })
  f.A.hp = 0
  f:finish()
  f = s:fight(S.encounter({ driver("A", "red"), driver("B", "blue") }))
  S.clash(f, { 4, 1 }, { 4, 0 }):act("attack", "A", "B", "melee"):finish()
  t:equal({ f.B.down, #f:events("recovery") }, { true, 0 })
  f = s:fight(mechs):start()
  t:equal({ f.B.down, f.B.hp, f.B.reflex_cap }, { false, 15, 2 })
end)
