local S = require("support")

--- A is left to its tactics against B, who does nothing.
local function left_alone(t, a, b, c)
  local units = {
    S.fighter("A", "red", S.over({ position = 0, speed = 6.5 }, a)), S.fighter("B", "blue", S.over({ position = 1 }, b)),
    c and S.fighter("C", "red", S.over({ speed = 1 }, c)),
  }
  units[1].answers = nil
  return t:fight({ ruleset = "hahen", unit = units }):start()
end

--- Plays rounds in which each attack misses, and gives A's maneuvers.
local function maneuvers(f, rounds, attacks)
  for _ = 1, attacks or 0 do S.roll(f, S.MISSES) end
  for _ = 1, rounds do f:next_round() end
  return table.concat(lists.pluck(lists.filter(f:asked("maneuver"), function(asked) return asked.unit == "A" end), "answer"), " ")
end

test("a fighter closes to the reach of its weapon, and attacks", function(t)
  local f = left_alone(t, {}, { position = 12 })
  t:equal({ maneuvers(f, 3, 1), f.A.position }, { "move move attack", 11 })
  f = left_alone(t, { weapons = { S.PIKE } }, { position = 8 })
  t:equal({ maneuvers(f, 2, 1), f.A.position }, { "move attack", 5 })
  f = left_alone(t, { weapons = { S.KNIFE } }, { position = 2 })
  t:equal({ maneuvers(f, 2, 1), f.A.close_with }, { "move attack", "B" })
end)

test("it turns to a foe behind it, and steps out of close combat to swing", function(t)
  t:equal(maneuvers(left_alone(t, { facing = "away" }), 1, 1), "attack")
  t:equal(maneuvers(left_alone(t, { facing = "away" }, { position = 9 }), 3, 1), "move move attack")
  local f = left_alone(t, {}, { position = 0 })
  t:equal({ maneuvers(f, 1, 1), f:last("swing").weapon, f.A.close_with }, { "attack", "sword" })
end)

test("it runs down a foe who flees, with a Move and Attack from behind", function(t)
  local runner = { position = 4, facing = "away", move = 3, answers = { maneuver = "move", movement = "forward", meters = 3 } }
  local f = left_alone(t, { move = 9 }, runner)
  S.roll(f, { attack = { 9, 9 }, damage = { 1, 1 } })
  t:equal({ maneuvers(f, 2), f.A.position, f.B.hp, #f:asked("defense") }, { "move_and_attack move_and_attack", 6, 10, 0 })
  t:equal(maneuvers(left_alone(t, { move = 9, facing = "away" }, runner), 1, 1), "move_and_attack")
  t:equal(maneuvers(left_alone(t, { move = 2 }, runner), 1), "move", "it cannot catch this one")
  t:equal(maneuvers(left_alone(t, { move = 9, tactics = "reckless" }, runner), 1, 2), "all_out_attack")
end)

test("it runs down a foe who keeps backing away, but walks up to one who stands", function(t)
  local backing = { position = 2, answers = { maneuver = "concentrate", movement = "back" } }
  t:equal(maneuvers(left_alone(t, { weapons = { S.KNIFE } }, backing), 2, 1), "move move_and_attack")
  t:equal(maneuvers(left_alone(t, {}, { position = 5 }), 2, 1), "move attack")
end)

test("it fights the foe who covers a runner", function(t)
  local f = left_alone(t, {}, { position = 2, facing = "away" }, { side = "blue", position = 1 })
  t:equal({ maneuvers(f, 1, 1), f:last("swing").target }, { "attack", "C" })
end)

test("it fights from where it is, if a house rule will not let it stand", function(t)
  local function pinned(posture, position)
    local units = { S.fighter("A", "red", { position = 0, speed = 6.5, posture = posture }), S.fighter("B", "blue", { position = position }) }
    units[1].answers = nil
    local f = t:fight({ ruleset = "hahen", unit = units }, { house = { "houses/hindrances.lua" } }):start()
    f.A.pinned = true
    return f
  end
  t:equal(maneuvers(pinned("lying", 1), 3, 2), "change_posture attack attack")
  t:equal(maneuvers(pinned("kneeling", 3), 2, 1), "move attack")
end)

test("it gets up, picking up its weapon first", function(t)
  local f = left_alone(t, { posture = "lying" }):act("drop", "A", "sword")
  t:equal({ maneuvers(f, 3, 1), f.A.posture, f.A.main_hand }, { "ready change_posture attack", "standing", "sword" })
  t:equal(maneuvers(left_alone(t, { posture = "sitting" }, { position = 9 }), 2), "change_posture move")
end)

test("it walks back to a dropped weapon, or draws another, or fights unarmed", function(t)
  local f = left_alone(t, {}, { position = 20 }):act("drop", "A", "sword")
  f.A.position = 3
  t:equal({ maneuvers(f, 2), f.A.main_hand }, { "move ready", "sword" })
  f = left_alone(t, { weapons = { S.DART, S.SWORD } }, { position = 2 })
  t:equal({ maneuvers(f, 3, 2), f.A.main_hand }, { "attack ready attack", "sword" })
  f = left_alone(t, { weapons = {}, boxing = 15 })
  t:equal({ maneuvers(f, 1, 1), f:last("strike").weapon }, { "attack", "punch" })
end)

test("an archer aims, shoots and reloads, and draws a sword when the foe is upon it", function(t)
  local a = { weapons = { S.over(S.BOW, { reload = 2 }), S.SWORD } }
  t:equal(maneuvers(left_alone(t, a, { position = 7 }), 5, 1), "aim attack ready ready aim")
  local f = left_alone(t, a)
  t:equal({ maneuvers(f, 3, 2), f.A.main_hand }, { "attack ready attack", "sword" })
  t:equal(maneuvers(left_alone(t, { weapons = { S.DART } }, { position = 25 }), 1), "move")
end)

test("it readies a heavy weapon or a shield again", function(t)
  t:equal(maneuvers(left_alone(t, { weapons = { { base = "great_axe", skill = 14 } } }), 3, 2), "attack ready attack")
  local f = left_alone(t, { shield = S.SHIELD })
  f.A.shield.unready = true
  t:equal({ maneuvers(f, 1), f.A.shield.unready }, { "ready", false })
end)

test("it feints against a much weaker guard, and goes all out when no foe can strike back", function(t)
  local f = S.roll(left_alone(t, { weapons = { S.over(S.SWORD, { skill = 18 }) } }), { feinting = 9, resist = 9, attack = 17 })
  t:equal(maneuvers(f, 2), "feint attack")
  t:equal(maneuvers(S.roll(left_alone(t, {}, { stun = "physical" }), { stun = 16 }), 1, 2), "all_out_attack")
end)

test("it picks the defense with the highest target, a retreat included", function(t)
  local function defense(a, distance)
    local f = left_alone(t, a, { weapons = { S.PIKE }, position = distance or 1 })
    return S.parts(S.act(f, S.STOPPED, "attack", "B", "A"), "defense_roll")
  end
  t:equal(defense({}), { dodge = 9, retreat = 3 })
  t:equal(defense({ weapons = { S.FOIL } }), { parry = 10, retreat = 3 })
  t:equal(defense({ weapons = { S.over(S.SWORD, { skill = 18 }) } }), { parry = 12 })
  t:equal(defense({ shield = { skill = 20, db = 1 } }), { block = 13, shield = 1 })
  t:equal(defense({ karate = 16 }), { hand_parry = 11, retreat = 3 })
  t:equal(defense({}, 2), { parry = 10 }, "it gives no ground that it could not win back")
end)

test("the flanker runs round a foe who faces an ally, the reckless goes all out, and the timid flees", function(t)
  local f = left_alone(t, { tactics = "flanker" }, {}, { position = 0 })
  t:equal({ maneuvers(f, 2, 2), f.A.position }, { "move_and_attack attack", 2 })
  t:equal(maneuvers(left_alone(t, { tactics = "flanker" }), 1, 1), "attack")
  t:equal(maneuvers(left_alone(t, { tactics = "reckless" }, { position = 4 }), 1, 2), "all_out_attack")
  f = left_alone(t, { tactics = "timid" })
  f.A.hp = 3
  t:equal({ f:finish().outcome, f.A.escaped }, { "blue", true })
end)

test("it puts down a weapon that is no use: too weak for the armor, or too strong to cock", function(t)
  local f = left_alone(t, { weapons = { S.SWORD, S.over(S.SWORD, { name = "maul", damage = "3d" }) } }, { dr = 6 })
  t:equal({ maneuvers(f, 2, 1), f.A.main_hand }, { "ready attack", "maul" })
  local stiff = { base = "crossbow", skill = 18, own_st = 17 }
  f = S.roll(left_alone(t, { weapons = { stiff, S.BOW } }, { position = 4 }), { attack = 17 })
  t:equal({ maneuvers(f, 2), f.A.main_hand }, { "attack ready", "bow" })
  t:equal(maneuvers(S.roll(left_alone(t, { weapons = { stiff } }, { position = 4 }), { attack = 17 }), 2), "attack move")
end)

test("it keeps a spear that it could throw, comes nearer for a poor shot, and reloads a natural weapon", function(t)
  t:equal(maneuvers(left_alone(t, { weapons = { S.over(S.DART, { reach = 1 }) } }, { position = 7 }), 2, 1), "move attack")
  local f = left_alone(t, { weapons = { S.over(S.BOW, { skill = 4, acc = 0 }) } }, { position = 5 })
  t:equal({ maneuvers(f, 1), f.A.position }, { "move", 3 })
  local breath = S.over(S.BOW, { natural = true, hands = 0, reload = 1, acc = 0, skill = 15 })
  t:equal(maneuvers(left_alone(t, { hands = false, weapons = { breath } }, { position = 3 }), 3, 2), "attack ready attack")
end)

test("it shifts its grip when a step will not do, and stands before it closes in", function(t)
  local f = left_alone(t, { weapons = { { base = "two_handed_spear", skill = 14 } } }, { position = 2 }):act("move", "B", "enter", "A")
  t:equal(maneuvers(f, 2, 1), "ready attack")
  t:equal(maneuvers(left_alone(t, { weapons = { S.KNIFE }, posture = "kneeling" }), 2, 1), "change_posture attack")
end)

test("of two foes in reach, it attacks the one that cannot defend", function(t)
  local f = left_alone(t, { weapons = { S.PIKE } }, { position = 1 }, { side = "blue", position = 2, stun = "physical" })
  S.act(f, S.MISSES, "attack", "A")
  t:equal(S.asked(f, "target").answer, "C")
end)

test("it parries with the weapon whose Parry is higher", function(t)
  local clumsy = S.over(S.SWORD, { name = "club", skill = 8 })
  local f = left_alone(t, { weapons = { clumsy, S.over(S.SWORD, { skill = 18, off_hand = true }) } })
  S.act(f:pin("A", { defense = "parry", retreat = false }), S.STOPPED, "attack", "B", "A")
  t:equal(S.asked(f, "parry_with").answer, "sword")
end)

test("its All-Out Defense raises Dodge", function(t)
  t:equal(left_alone(t):act("all_out_defense", "A").A.guard, "dodge")
end)
