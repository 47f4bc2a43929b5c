-- What is offered when a command leaves an argument out, and the rolls that need no fight.
local S = require("support")

local function ends(f, id)
  local options = S.asked(f, id).options
  return { options[1], options[#options] }
end

test("a skill's level is asked for, from 3 to 20", function(t)
  local f = S.duel(t):answer("A", { level = 15 })
  S.act(f, { check = 10 }, "check", "A", "skill")
  t:equal({ ends(f, "level"), S.levels(f, "check_roll") }, { { 3, 20 }, { 15 } })
  f = S.duel(t):answer("A", { level = 14, opposing_stat = "skill", opposing_level = 11, contest = "quick", modifier = 0 })
  S.act(f, { contest = 10, resist = 10 }, "contest", "A", "skill")
  t:equal({ ends(f, "opposing_level"), f:last("contest_won").margin }, { { 3, 20 }, 14 - 11 })
end)

test("a check that a rule calls for asks for its modifier, from -5 to +5", function(t)
  local f = S.duel(t, {}, {}, {}, { "houses/fright.lua" }):pin("A", { modifier = -2 })
  S.act(f, { check = 10, contest = 10, resist = 10 }, "do_nothing", "A")
  t:equal({ ends(f, "modifier"), S.levels(f, "check_roll") }, { { -5, 5 }, { 10, 10, 12 } })
end)

test("an injury's amount is asked for", function(t)
  t:equal(S.duel(t):answer("A", { amount = 4 }):act("injure", "A").A.hp, 12 - 4)
end)

test("what to drop is asked for, among what is held", function(t)
  local f = S.duel(t, { weapons = { S.SWORD, S.over(S.KNIFE, { off_hand = true }), S.FOIL } }):answer("A", { item = "knife" }):act("drop", "A")
  t:equal({ S.asked(f, "item").options, f.A.weapons[2].dropped }, { { "sword", "knife" }, true })
end)

test("an All-Out Defense with a way but no distance goes 1 m", function(t)
  t:equal(S.duel(t):act("all_out_defense", "A", "dodge", "back").A.position, -1)
end)

local function roll(t, notation, dice)
  local _, _, result = t:roll(notation, { ruleset = "hahen", dice = dice })
  return { result.outcome, result.margin }
end

test("a success roll needs no fight", function(t)
  t:equal(roll(t, "3d6<=12", { 3, 3, 4 }), { "success", 2 })
  t:equal(roll(t, "check 12", { 6, 6, 6 }), { "fumble", -6 })
end)

test("nor does a quick contest", function(t)
  t:equal(roll(t, "12 vs 10", { 3, 3, 4, 4, 4, 3 }), { "win", 3 })
end)
