local S = require("support")

local SHIELDED = { shield = S.SHIELD }

test("20. Entering close combat needs no roll. From 1 m away it takes a step or one movement point, in the same maneuver as the attack", function(t)
  local f = S.act(S.duel(t, { weapons = { S.KNIFE } }), S.STOPPED, "attack", "A", "B")
  t:equal({ f.A.position, f.A.close_with, f.B.close_with, S.story(f, "close_enter", "swing") }, { 1, "B", "A", { "close_enter", "swing" } })
  f = S.duel(t, { weapons = { S.KNIFE } }, { position = 2 })
  t:contains(f:refusal("attack", "A", "B"), "B is 2 m away, and the knife reaches C")
  t:contains(f:refusal("attack", "A", "B", "forward"), "a step takes A 1 m")
  f = S.act(S.duel(t, { weapons = { S.KNIFE } }, { position = 6 }), S.STOPPED, "move_and_attack", "A", "B")
  t:equal({ f.A.close_with, f:last("advance").cost.total }, { "B", 6 })
  t:contains(S.duel(t, { weapons = { S.KNIFE } }, { position = 7 }):refusal("move_and_attack", "A", "B", "forward", 6), "too far")
  t:equal(S.duel(t, {}, { position = 3 }):act("move", "A", "enter", "B").A.close_with, "B")
end)

test("two foes who start on one meter are in close combat, each with its own side behind it", function(t)
  for _, at in ipairs({ -5, 5 }) do
    local f = S.fight(t, { {}, { position = 0 }, { position = at } })
    t:equal({ f.A.close_with, f.A.facing, f.B.facing }, at < 0 and { "B", "right", "left" } or { "B", "left", "right" })
  end
end)

test("one who enters from behind stays behind, until the foe turns", function(t)
  local f = S.act(S.duel(t, { weapons = { S.KNIFE } }, { facing = "away" }), S.UNOPPOSED, "attack", "A", "B")
  t:equal(S.act(f, S.UNOPPOSED, "attack", "A", "B").B.hp, 10)
  t:equal(S.defense(f:act("evaluate", "B", "A", "turn")), { dodge = 9 })
end)

test("21. The limits on defenses in close combat also apply against the attack that enters it. With an option, they do not", function(t)
  local function offered(options)
    local f = S.duel(t, { weapons = { S.KNIFE } }, SHIELDED, options)
    S.act(S.act(f, S.STOPPED, "attack", "A", "B"), S.STOPPED, "attack", "A", "B")
    return lists.pluck(f:asked("defense"), "options")
  end
  t:equal(offered(), { { "dodge", "none" }, { "dodge", "none" } })
  t:equal(offered({ entry_defenses = "full" }), { { "dodge", "parry", "block", "none" }, { "dodge", "none" } })
end)

test("22. A fighter leaves close combat by saying so on its turn, and then steps 1 m away if it can. A retreat also leaves close combat", function(t)
  local f = S.clinch(t)
  t:contains(f:refusal("attack", "B", "A"), "only reach C works in close combat")
  S.act(f, S.STOPPED, "attack", "B", "A", "leave")
  t:equal({ f.B.position, f.B.facing, f.A.close_with, f.B.close_with }, { 1, "left" })
  t:equal(S.clinch(t):act("concentrate", "A", "leave").A.position, -1, "either of the two may")
  f = S.act(S.clinch(t, {}, { posture = "sitting" }), S.STOPPED, "attack", "B", "A", "leave")
  t:equal({ f.B.position, f.B.close_with }, { 0 }, "it ends even with no step")
  t:equal(S.clinch(t):act("do_nothing", "A", "leave").B.close_with, nil)
  f = S.act(S.clinch(t, {}, { answers = { retreat = true } }), S.STOPPED, "attack", "A", "B")
  t:equal({ f.B.position, f.A.close_with }, { 1 })
  t:contains(S.clinch(t):refusal("concentrate", "A", "forward"), "B is in the way")
end)

test("23. In close combat a fighter may dodge, or parry with a bare hand or a reach C weapon. Its shield's bonus counts. It cannot block or shoot", function(t)
  local f = S.clinch(t, {}, SHIELDED)
  t:equal(S.defense(f), { dodge = 9, shield = 2 })
  t:equal(S.asked(f, "defense").refusals, {
    parry = "no parry: only reach C works in close combat, and the sword lacks it", block = "no block: only reach C works in close combat",
  })
  t:equal(S.defense(S.clinch(t, {}, { weapons = { S.KNIFE }, shield = S.SHIELD, answers = { defense = "parry" } })), { parry = 10, shield = 2 })
  t:equal(S.defense(S.clinch(t, {}, { answers = { defense = "parry" } })), { hand_parry = 9, against_weapon = -3 })
  f = S.clinch(t, {}, { weapons = { S.BOW } })
  t:contains(f:refusal("attack", "B", "A"), "no ranged weapon works in close combat")
  t:contains(f:refusal("aim", "B", "A"), "no ranged weapon works in close combat")
end)

test("24. Kicks and weapons of reach C,1 work both in close combat and at 1 m. A punch works only in close combat", function(t)
  local a = { weapons = { S.over(S.KNIFE, { reach = "C,1" }) } }
  for weapon, enters in pairs({ knife = false, kick = false, punch = true }) do
    t:equal(S.act(S.duel(t, a), S.STOPPED, "attack", "A", "B", weapon).A.close_with ~= nil, enters, weapon)
    t:equal(S.act(S.clinch(t, a), S.STOPPED, "attack", "A", "B", weapon).A.close_with, "B", weapon)
  end
  t:equal(S.act(S.duel(t, a), S.STOPPED, "attack", "A", "B", "enter").A.close_with, "B")
end)

test("25. A shield's penalty in close combat applies to attacks, feints and DX rolls. With an option, it also lowers the skill used for Parry", function(t)
  local f = S.clinch(t, SHIELDED)
  t:equal(S.attack(f, "attack", "A", "B"), { skill = 14, shield_in_close = -2 })
  S.act(f, { feinting = 10, resist = 10 }, "feint", "A", "B")
  S.act(S.act(f, { check = 10 }, "check", "A", "dx"), { check = 10 }, "check", "A", "ht")
  t:equal(S.levels(f, "check_roll"), { 12, 14, 10, 12 })
  t:equal(S.attack(S.duel(t, SHIELDED), "attack", "A", "B"), { skill = 14 }, "not outside")
  local b = { weapons = { S.KNIFE }, shield = S.SHIELD, answers = { defense = "parry" } }
  t:equal(S.defense(S.clinch(t, {}, b)), { parry = 10, shield = 2 })
  t:equal(S.defense(S.clinch(t, {}, b, { shield_hinders_parry = true })), { parry = 10, shield_in_close = -1, shield = 2 })
end)

test("26. Discarding a shield in close combat takes a Ready and a DX roll, with the shield's penalty and any shock. It may be tried again", function(t)
  local f = S.clinch(t, SHIELDED):act("injure", "A", 1)
  t:contains(f:refusal("drop", "A", "shield"), "takes a Ready")
  t:contains(f:refusal("ready", "A", "shield", "stow"), "close combat")
  S.act(f, { discard_shield = 10 }, "ready", "A", "shield", "discard")
  t:equal({ S.parts(f, "check_roll"), f.A.off_hand }, { { dx = 12, shield_in_close = -2, shock = -1 }, "shield" })
  S.act(f, { discard_shield = 10 }, "ready", "A", "shield", "discard")
  t:equal({ f.A.shield.dropped, S.attack(f, "attack", "A", "B") }, { true, { skill = 14 } })
  t:equal(S.duel(t, SHIELDED):act("ready", "A", "shield", "discard").A.shield.dropped, true, "outside there is no roll")
end)

--- A and B are in close combat, and C, who is on A's side, stands 1 m behind A.
local function melee(t, c, a, b, options)
  return S.fight(t, { a or {}, S.over({ position = 0 }, b), c or {} }, options)
end

test("27. A third fighter cannot join a close combat. It may attack either of the two fighters at -2, with a longer weapon or a missile", function(t)
  local f = melee(t, { weapons = { S.KNIFE } })
  t:contains(f:refusal("attack", "C", "B"), "one against one")
  t:contains(f:refusal("move", "C", "enter", "B"), "one against one")
  for _, weapon in ipairs({ S.SWORD, S.BOW }) do
    f = S.act(melee(t, { weapons = { weapon } }), S.LANDS, "attack", "C", "B")
    t:equal(S.parts(f, "attack_roll"), { skill = 14, into_close_combat = -2 })
  end
  f = S.fight(t, { { weapons = { S.over(S.KNIFE, { reach = "C,1" }) } }, { position = 0 }, { side = "blue", position = 1 } })
  t:equal(S.parts(S.act(f, S.LANDS, "attack", "C", "A"), "attack_roll").into_close_combat, -2)
  t:contains(f:refusal("attack", "A", "C"), "in close combat with B")
end)

test("28. If that attack strays to the other fighter, it is rolled as a normal attack at the same -2. With an option, the roll is capped at 9", function(t)
  t:equal(S.levels(S.act(melee(t), { attack = { 13, 13 } }, "attack", "C", "B"), "attack_roll"), { 12, 12 })
  t:equal(S.levels(S.act(melee(t, {}, {}, {}, { stray_roll = "capped" }), { attack = { 13, 10 } }, "attack", "C", "B"), "attack_roll"), { 12, 9 })
  local f = melee(t, { weapons = { S.BOW } }, { posture = "kneeling" }):act("aim", "C", "B")
  t:equal(S.levels(S.act(f, { attack = { 15, 15 } }, "attack", "C", "B"), "attack_roll"), { 14, 10 }, "the aim was at the other")
end)

test("29. Any such attack that misses or is dodged strays once, before a weapon drops. The victim may defend. Neither roll is a critical or fumble", function(t)
  local function story(totals, b)
    local f = S.act(melee(t, {}, {}, b), totals, "attack", "C", "B")
    return table.concat(S.story(f, "miss", "fumble", "dodged", "parried", "blocked", "stray", "critical_hit", "hit", "drop", "fall"), " "), f
  end
  local told, f = story({ attack = { 13, 12 }, defense = 10, damage = 2 })
  t:equal({ told, f.A.hp, f.B.hp }, { "miss stray hit", 10, 12 })
  t:equal(story({ attack = { 13, 13 } }), "miss stray miss")
  t:equal(story({ attack = { 12, 12 }, defense = { 9, 9 } }), "dodged stray dodged")
  t:equal(story({ attack = { 18, 13 } }), "fumble stray miss drop")
  t:equal(story({ attack = { 12, 13 }, defense = 3 }), "dodged stray miss drop")
  t:equal(story({ attack = 12, defense = 10, damage = 1 }), "hit")
  t:equal(story({ attack = 12, defense = 9 }, { weapons = { S.KNIFE }, answers = { defense = "parry" } }), "parried")
  t:equal(story({ attack = { 13, 18 } }), "miss stray miss")
  t:equal(story({ attack = { 13, 3 }, defense = 18, damage = 1 }), "miss stray hit")
  t:equal(story({ attack = { 13, 3 }, defense = 3 }), "miss stray dodged")
  t:equal(story({ attack = { 12, 13 }, defense = 12 }, { answers = { retreat = true } }), "dodged stray miss", "even if the dodge retreats")
end)

test("close combat ends when one of the two is out of the fight", function(t)
  local f = S.act(melee(t), { knockdown = 18 }, "injure", "A", 7)
  t:equal({ f.B.close_with, S.attack(f, "attack", "C", "B") }, { nil, { skill = 14 } })
end)

test("a reach-C weapon strikes one who is out of the fight from 1 m, with no close combat", function(t)
  local f = S.fight(t, { { weapons = { S.KNIFE } }, {}, { side = "blue", position = 9 } })
  f.B.unconscious = true
  t:equal({ S.act(f, S.UNOPPOSED, "attack", "A", "B").B.hp, f.A.close_with }, { 11 })
end)

test("fighters who share a meter keep their order within it", function(t)
  local f = S.fight(t, { {}, {}, { side = "blue", position = 1 }, { side = "blue" } })
  f:act("move", "A", "enter", "B"):act("move", "B", "leave"):act("move", "D", "enter", "A"):act("evaluate", "A", "D", "turn")
  t:equal(S.act(f, S.UNOPPOSED, "attack", "C", "A"):last("no_defense").reason, "the attack comes from behind")
end)

test("one who leaves turns to face a foe who was behind it", function(t)
  local f = S.act(S.duel(t, { weapons = { S.KNIFE } }, { facing = "away" }), S.UNOPPOSED, "attack", "A", "B")
  S.act(f, S.STOPPED, "attack", "B", "A", "leave")
  t:equal({ f.B.position, f.B.facing }, { 2, "left" })
end)

test("a Double Defense cannot block a blow of close combat, even after a retreat", function(t)
  local f = S.clinch(t, {}, { shield = S.SHIELD, answers = { retreat = true } }):act("all_out_defense", "B", "double")
  t:equal(S.asked(S.act(f, S.LANDS, "attack", "A", "B"), "defense").options, { "none" })
end)
