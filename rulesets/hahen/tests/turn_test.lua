local S = require("support")

local function sheets(...)
  local units = {}
  for i, changes in ipairs({ ... }) do units[i] = S.fighter(("ABCD"):sub(i, i), i == 2 and "blue" or "red", changes) end
  return { ruleset = "hahen", unit = units }
end

test("turns go by unrounded Basic Speed, then by DX", function(t)
  local f = t:fight(sheets({ dx = 12, ht = 12 }, { dx = 13, ht = 11 }, { dx = 12, ht = 13 })):start()
  t:equal(f:order(), { "C", "B", "A" })
end)

test("a full tie is drawn once, each order equally likely, and stands for the fight", function(t)
  local seen = {}
  for second = 1, 2 do
    for third = 1, 3 do
      local f = t:fight(sheets({}, {}, {})):force { order = { second, third } }:start()
      local order = table.concat(lists.pluck(f:order(), "name"))
      t:equal({ seen[order], table.concat(lists.pluck(f:next_round():next_round():order(), "name")) }, { nil, order })
      seen[order] = true
    end
  end
end)

test("a latecomer draws for its place, stands with its side and faces the foe", function(t)
  local f = t:fight(sheets({ position = 4 }, { speed = 1, position = 0 })):start():force { order = { 1 } }:add(S.fighter("C", "red"))
  t:equal({ f:next_round():order(), f.C.position, f.C.facing, f.C.main_hand }, { { "C", "A", "B" }, 4, "left", "sword" })
end)

test("with no positions the sides stand 1 m apart, face to face", function(t)
  local f = t:fight(sheets({ speed = 3 }, { speed = 2 }, { speed = 1 })):start()
  t:equal({ lists.pluck(f:units(), "position"), lists.pluck(f:units(), "facing") }, { { 0, 1, 0 }, { "right", "left", "right" } })
  t:equal(t:fight(sheets({ speed = 3 }, { position = 10 })):start().A.position, 0, "a side that gives none starts at 0")
end)

test("all thirteen maneuvers are on offer to a fighter who can use them, and one must be chosen", function(t)
  local f = S.duel(t, { weapons = { S.over(S.DART, { reach = 1 }) } }):next_turn()
  local offered = S.asked(f, "maneuver").options
  table.sort(offered)
  t:equal(offered, {
    "aim", "all_out_attack", "all_out_defense", "attack", "change_posture", "concentrate", "do_nothing", "evaluate", "feint", "move",
    "move_and_attack", "ready", "wait",
  })
end)

-- All-Out Attack

test("an All-Out Attack goes up to half of Move, rounded up, and leaves no defense until the next turn", function(t)
  t:contains(S.duel(t, { move = 5 }, { position = 5 }):refusal("all_out_attack", "A", "B"), "too far")
  local f = S.act(S.duel(t, { move = 5 }, { position = 4 }), S.STOPPED, "all_out_attack", "A", "B")
  t:equal({ f.A.position, S.parts(f, "attack_roll") }, { 3, { skill = 14, determined = 4 } })
  t:equal(S.act(f, S.UNOPPOSED, "attack", "B", "A"):last("no_defense").reason, "A made an All-Out Attack")
  t:equal(S.act(f:act("do_nothing", "A"), S.STOPPED, "attack", "B", "A").A.hp, 11)
end)

test("Strong adds the better of 2 and 1 a die", function(t)
  for damage, bonus in pairs({ ["1d"] = 2, ["2d+1"] = 2, ["3d"] = 3 }) do
    local f = S.duel(t, { weapons = { S.over(S.SWORD, { damage = damage }) } }, { dr = 99 })
    S.act(f, { attack = 3 }, "all_out_attack", "A", "B", "strong")
    t:equal({ S.parts(f, "damage").strong, S.levels(f, "attack_roll") }, { bonus, { 14 } })
  end
end)

test("Double strikes one foe twice, with the same weapon or another", function(t)
  local f = S.duel(t, { weapons = { S.SWORD, S.over(S.FOIL, { off_hand = true }) } })
  S.act(f, { attack = { 16, 16 } }, "all_out_attack", "A", "B", "double")
  S.act(f:answer("A", { weapon = "foil" }), { attack = { 16, 16 } }, "all_out_attack", "A", "B", "double")
  t:equal(S.levels(f, "attack_roll"), { 14, 14, 14, 10 })
end)

test("the feint of an All-Out Attack counts at once, and is then spent", function(t)
  local f = S.act(S.duel(t), S.over(S.LANDS, { feinting = 8, resist = 11 }), "all_out_attack", "A", "B", "feint")
  t:equal({ S.parts(f, "defense_roll").feint, S.defense(f).feint }, { -3 })
end)

-- Evaluate, Feint and Concentrate

test("Evaluate adds 1 a turn, up to 3, to the next turn's melee attack or feint on that foe", function(t)
  local function studied(turns)
    local f = S.fight(t, { { weapons = { S.over(S.DART, { reach = 1, skill = 10 }) } }, {}, { side = "blue", position = 1 } })
    for _ = 1, turns do f:act("evaluate", "A", "B") end
    return f
  end
  for turns, bonus in ipairs({ 1, 2, 3, 3 }) do t:equal(S.attack(studied(turns), "attack", "A", "B").evaluate, bonus) end
  t:equal(S.attack(studied(2):act("do_nothing", "A"), "attack", "A", "B").evaluate, nil)
  t:equal(S.attack(studied(2), "attack", "A", "C").evaluate, nil)
  t:equal(S.attack(studied(2), "attack", "A", "B", "throw").evaluate, nil)
  t:equal(S.attack(studied(2):act("evaluate", "A", "C"), "attack", "A", "C").evaluate, 1)
  t:equal(S.levels(S.act(studied(2), { feinting = 9, resist = 9 }, "feint", "A", "B"), "check_roll"), { 12, 14 })
end)

test("a feint gives the difference if both succeed, its own margin if the foe fails, and otherwise nothing", function(t)
  for _, case in ipairs({ { 8, 12, -4 }, { 10, 16, -4 }, { 10, 10 }, { 11, 10 }, { 15, 16 }, { 14, 16 } }) do
    local f = S.act(S.duel(t), { feinting = case[1], resist = case[2] }, "feint", "A", "B")
    t:equal(S.defense(f).feint, case[3], case[1] .. " against " .. case[2])
  end
end)

test("a feint is resisted by the best of weapon, shield and DX, and helps only the feinter, next turn", function(t)
  local function feinted(b) return S.act(S.fight(t, { {}, b, { position = 0 } }), { feinting = 7, resist = 16 }, "feint", "A", "B") end
  t:equal(S.parts(feinted({ shield = { skill = 15, db = 1 } }), "check_roll"), { shield_skill = 15 })
  t:equal(S.parts(feinted({ dx = 15 }), "check_roll"), { dx = 15 })
  t:equal(S.parts(feinted({ weapons = { S.BOW } }), "check_roll"), { dx = 12 })
  t:equal(S.parts(S.act(feinted({}), S.LANDS, "attack", "C", "B"), "defense_roll").feint, nil)
  t:equal(S.defense(feinted({}):act("do_nothing", "A")).feint, nil)
  t:equal(S.levels(S.act(feinted({}), { attack = { 7, 7 }, defense = { 9, 9 }, damage = { 1, 1 } }, "all_out_attack", "A", "B", "double"),
    "defense_roll"), { 2, 2 })
  t:contains(S.duel(t, {}, { position = 2 }):refusal("feint", "A", "B"), "reaches 1")
  t:contains(S.duel(t, { weapons = { S.BOW } }):refusal("feint", "A", "B"), "melee weapon")
end)

test("concentration goes on after a defense or an injury only with a roll on Will-3", function(t)
  local function concentrating() return S.duel(t):act("concentrate", "B"):act("concentrate", "B") end
  t:equal(S.act(concentrating(), S.over(S.STOPPED, { concentration = 9 }), "attack", "A", "B").B.concentration, 2)
  t:equal(S.act(concentrating(), S.over(S.STOPPED, { concentration = 10 }), "attack", "A", "B").B.concentration, 0)
  t:equal(S.act(concentrating(), { concentration = 10 }, "injure", "B", 1).B.concentration, 0)
  t:equal(concentrating():act("do_nothing", "B").B.concentration, 0)
end)
