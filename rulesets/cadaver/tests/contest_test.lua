local S = require("support")

test("a die succeeds on 5 or 6, and the score is the number of successes", function(t)
  local f = S.duel(t, { melee = 6 }):force { attack = { 1, 2, 3, 4, 5, 6 }, defense = { 6, 6, 4, 1 } }:act("attack", "A", "B")
  t:equal({ f:last("attack_roll").score, f:last("defense_roll").score }, { 2, 2 })
end)

test("a plain check needs 1 success, 2 if hard, 3 if extremely hard, and 3 more make it a critical", function(t)
  local f = S.duel(t, { technique = 6 })
  local function grade(successes, ...)
    return f:force { check = S.faces(6, successes) }:act("check", "A", "technique", ...):last("check").grade
  end
  t:equal({ grade(0), grade(1), grade(3), grade(4) }, { "failure", "success", "success", "critical" })
  t:equal({ grade(1, 2), grade(2, 2), grade(4, 2), grade(5, 2) }, { "failure", "success", "success", "critical" })
  t:equal({ grade(2, 3), grade(3, 3), grade(6, 3) }, { "failure", "success", "critical" })
end)

test("a minion's scores and damage are fixed numbers, and an effect on dice changes the score", function(t)
  local maul = { base = "titan_maul", damage = 9 }
  local f = S.fight(t, { S.mech("A", "red"), S.minion("M", "blue", { melee = 3, weapons = { maul } }) })
  f:force { defense = S.faces(4, 1) }:act("attack", "M", "A")
  t:equal({ f:last("attack_score").score, f.A.hp }, { 2, 11 })
  t:fails(function() S.fight(t, { S.mech("A", "red"), S.minion("M", "blue", { weapons = { "titan_maul" } }) }) end, "fixed number")
  t:fails(function() S.fight(t, { S.mech("A", "red"), S.minion("M", "blue", { lp = 1 }) }) end, "a minion has no LP")
end)

test("32. A success means nothing by itself. Only the comparison of the two scores counts", function(t)
  local f = S.clash(S.duel(t), { 4, 2 }, { 4, 1 }, { damage = { 3, 3 } }):act("attack", "A", "B")
  t:equal(f.B.hp, 14)
  S.clash(f, { 4, 3 }, { 3, 3 }):act("attack", "A", "B")
  t:equal({ f.A.hp, f.B.hp, #f:events("tie") }, { 20, 14, 1 })
end)

test("33. If neither side rolls a success, the contest is a tie, with no damage and no counter", function(t)
  local f = S.clash(S.duel(t), { 4, 0 }, { 4, 0 }):act("attack", "A", "B")
  t:equal(S.story(f, "tie", "miss", "counter", "damage"), { "tie" })
end)

test("34. The defender still rolls against a score of 0, and can counter", function(t)
  t:equal(S.clash(S.duel(t), { 4, 0 }, { 4, 1 }, { damage = { 2, 2 } }):act("attack", "A", "B").A.hp, 16)
end)

test("35. The attacker's weapon decides which stat both units roll, whatever the defender carries", function(t)
  local f = S.duel(t, { melee = 2, shooting = 5 }, { melee = 6, shooting = 3, reflex = 9, weapons = {} })
  S.clash(f, { 5, 0 }, { 3, 0 }):act("attack", "A", "B", "gun"):next_round()
  S.clash(f, { 2, 0 }, { 6, 0 }):act("attack", "A", "B", "blade")
  t:equal(lists.pluck(f:events("defense_roll"), "pool"), {
    { total = 3, parts = { { name = "shooting", value = 3 } } }, { total = 6, parts = { { name = "melee", value = 6 } } },
  })
end)

test("36. A defender who wins is unhurt. It can deal damage back only if the attack was a melee attack", function(t)
  local f = S.clash(S.duel(t), { 3, 1 }, { 3, 2 }):act("attack", "A", "B", "gun")
  t:equal({ f.A.hp, f.B.hp }, { 20, 20 })
  S.clash(f, { 4, 1 }, { 3, 2 }, { damage = { 1, 2 } }):act("attack", "A", "B", "blade")
  t:equal({ f.A.hp, f.B.hp }, { 17, 20 })
end)

test("37. A counter is optional, and is not a new attack. It has one target, needs no contest or action, and adds no focus penalty", function(t)
  local f = S.fight(t, { S.mech("A", "red"), S.mech("Ally", "red"), S.mech("B", "blue", { weapons = { S.GUN, S.SCYTHE }, attack = { body = 2 } }) })
  S.clash(f, { 4, 0 }, { 4, 1 }, { damage = { 3, 3 } }):act("attack", "A", "B")
  t:equal({ f.A.hp, f.Ally.hp, f.A.focus, f:last("counter").weapon }, { 12, 20, 0, "scythe" })
  S.clash(f:answer("B", { counter = false }), { 4, 0 }, { 3, 3 }):act("attack", "A", "B")
  t:equal(f.A.hp, 12)
  t:contains(lists.pluck(f:next_round():events("turn"), "unit"), "B")
end)

test("38. A defender with no melee weapon can be hit as usual, and cannot counter", function(t)
  local f = S.duel(t, {}, { weapons = { S.GUN }, spares = { S.BLADE } })
  S.clash(f, { 4, 0 }, { 4, 2 }):act("attack", "A", "B")
  t:equal({ f.A.hp, f.B.hp, #f:asked("counter") }, { 20, 20, 0 })
  t:equal(S.wound(f, "A", "B", { 1, 1 }).B.hp, 18)
end)

test("a contest can be rolled with no fight", function(t)
  local lead, _, result = t:roll("3 vs 2", { ruleset = "cadaver", dice = { 5, 6, 6, 1, 4 } })
  t:equal({ lead, result.outcome }, { 3, "critical_hit" })
end)
