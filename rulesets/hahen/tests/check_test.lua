local S = require("support")

test("a check succeeds on its target, and reports the margin", function(t)
  local f = S.duel(t, { will = 14, karate = 13 })
  for _, case in ipairs({
    { "dx", 0, 12, "success", 0 }, { "dx", 0, 13, "failure", -1 }, { "will", -3, 9, "success", 2 }, { "karate", 7, 17, "failure", 3 },
  }) do
    local roll = S.act(f, { check = case[3] }, "check", "A", case[1], case[2]):last("check_roll")
    t:equal({ roll.grade, roll.margin }, { case[4], case[5] })
  end
  t:contains(f:refusal("check", "A", "judo"), "A has no Judo")
end)

test("below a target of 3 there is no attempt, except at a defense", function(t)
  local f = S.act(S.duel(t), { check = 10 }, "check", "A", "dx", -9):act("check", "A", "dx", -10)
  t:equal(S.story(f, "check_roll", "no_attempt"), { "check_roll", "no_attempt" })
  f = S.duel(t, { weapons = { S.over(S.BOW, { skill = 3, reload = 2 }) } }, { position = 3 }):act("attack", "A", "B")
  t:equal({ f:last("no_attempt").skill.total, f.A.weapons[1].loaded }, { 2, true })
  t:equal(S.act(S.duel(t, {}, { dodge = 1 }), { attack = 7, defense = 4 }, "attack", "A", "B").B.hp, 12)
end)

local function contest_of(t, kind, a, b, first, second)
  local f = S.act(S.duel(t, { st = a }, { st = b }), { contest = first, resist = second }, "contest", "A", "st", "B", kind)
  local result = f:last("contest_won", "contest_tied", "resisted")
  return result.id == "contest_won" and result.unit .. " by " .. result.margin or result.id, S.levels(f, "check_roll")
end

test("a quick contest goes to the better margin, whatever is critical or fails", function(t)
  t:equal(contest_of(t, "quick", 12, 10, 9, 9), "A by 2")
  t:equal(contest_of(t, "quick", 12, 10, 11, 9), "contest_tied")
  t:equal(contest_of(t, "quick", 12, 10, 16, 11), "B by 3")
  t:equal(contest_of(t, "quick", 8, 16, 3, 10), "B by 1")
end)

test("in a resistance roll the attacker must both succeed and win", function(t)
  t:equal(contest_of(t, "resistance", 12, 12, 10, 11), "A by 1")
  t:equal(contest_of(t, "resistance", 12, 12, 10, 10), "resisted")
  t:equal(contest_of(t, "resistance", 12, 12, 13, 16), "resisted")
end)

test("a regular contest repeats until exactly one side succeeds", function(t)
  t:equal(contest_of(t, "regular", 12, 12, { 5, 15, 13 }, { 12, 13, 11 }), "B by 1")
end)

test("a regular contest shifts two low or two high scores to 10, and scales two above 20", function(t)
  for _, case in ipairs({
    { 6, 4, 12, 10 }, { 7, 4, 7, 4 }, { 14, 17, 10, 13 }, { 13, 17, 13, 17 }, { 20, 30, 10, 20 }, { 21, 32, 10, 15 },
  }) do
    t:equal(select(2, contest_of(t, "regular", case[1], case[2], 5, 18)), { case[3], case[4] })
  end
end)

test("the two sides of a contest may roll on different stats, with the GM's modifier", function(t)
  local f = S.act(S.duel(t, {}, { per = 15 }), { contest = 9, resist = 9 }, "contest", "A", "dx", "B", "per", -2)
  t:equal(S.levels(f, "check_roll"), { 10, 15 })
end)

test("any other skill is rolled at the level that the GM gives", function(t)
  local f = S.act(S.duel(t), { check = 9 }, "check", "A", "skill", 25, -2)
  S.act(f, { contest = 9, resist = 9 }, "contest", "A", "skill", 13, "B", 11, -1)
  S.act(f, { contest = 9, resist = 9 }, "contest", "A", "per", "B", "skill", 15)
  t:equal(S.levels(f, "check_roll"), { 23, 12, 11, 12, 15 })
end)
