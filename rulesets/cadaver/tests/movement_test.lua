local S = require("support")
local mech, each = S.mech, lists.pluck

local function placeless(name, side)
  local sheet = mech(name, side)
  sheet.engagement = nil
  return sheet
end

test("22. An engagement is a group of units, and there are no distances between groups. By default, each side starts as one engagement", function(t)
  local f = S.fight(t, { placeless("A", "red"), placeless("B", "blue"), placeless("C", "red"), mech("D", "green") }):start()
  t:equal({ f.A.engagement, f.B.engagement, f.C.engagement, f.D.engagement }, { 2, 3, 2, 1 })
  t:contains(f:refusal("attack", "A", "D", "blade"), "not engaged")
  t:equal(f:act("engage", "A", "D"):refusal("attack", "A", "D", "blade"), nil)
end)

test("23. A unit cannot move while an active foe shares its engagement", function(t)
  local f = S.trio(t, {}, {}, { engagement = 2 })
  t:contains(f:refusal("engage", "A", "C"), "withdraw first")
  t:contains(f:refusal("move", "A"), "withdraw first")
end)

test("24. A minor move is enough to leave an engagement that holds only allies and downed foes", function(t)
  local f = S.fight(t, { mech("A", "red", { reflex = 3 }), mech("Ally", "red"), mech("B", "blue"), mech("C", "blue", { engagement = 2 }) })
  f:start().B.hp = 0
  f:answer("A", { minor = "engage", target = "C" }):next_turn()
  t:equal(f.A.engagement, 2)
end)

test("25. A unit may move to empty ground, which makes a new engagement", function(t)
  local f = S.trio(t, { engagement = 2 }):act("move", "B")
  t:equal({ f.A.engagement, f.B.engagement, f.C.engagement }, { 2, 3, 1 })
  t:contains(f:refusal("move", "B"), "already stands alone")
end)

test("26. Withdrawing is a major action. It needs no roll, gives foes no free hit, and leaves the unit alone in a new engagement", function(t)
  local f = S.duel(t, { reflex = 3 }):answer("A", { major = "withdraw" }):next_turn()
  t:equal({ f.A.engagement, f.B.engagement, f.A.hp }, { 2, 1, 20 })
  t:equal(#f:asked("minor"), 0, "nothing is offered as a minor action")
  t:contains(f:refusal("withdraw", "A"), "engaged with no foe")
end)

test("27. A shot reaches anyone, with no penalty for being engaged or for firing into a melee", function(t)
  local f = S.fight(t, { mech("A", "red"), mech("B", "blue"), mech("C", "blue", { engagement = 2 }), mech("D", "red", { engagement = 2 }) })
  for _, target in ipairs({ "B", "C" }) do
    S.clash(f, { 3, 1 }, { 3, 0 }, { damage = { 2, 3 } }):act("attack", "A", target, "gun")
    t:equal(f[target].hp, 15)
  end
end)

test("28. An area attack targets any units that the attacker picks in one engagement, even allies. In melee, the engagement must be its own", function(t)
  local f = S.fight(t, {
    mech("A", "red", { engagement = 2, weapons = { S.MORTAR, S.SCYTHE } }),
    mech("B", "blue"), mech("C", "blue"), mech("Ally", "red"), mech("Far", "blue", { engagement = 3 }),
  })
  t:contains(f:refusal("attack", "A", "B", "scythe"), "not engaged")
  f:force { attack = S.faces(3, 0), defense = S.faces(6, 0) }:act("attack", "A", "B", "mortar")
  t:equal(f:last("area_attack").targets, { "B", "C" }, "tactics spare the ally")
  f:answer("A", { area_target = false }):answer("A", { area_target = true })
  f:force { attack = S.faces(3, 0), defense = S.faces(2 + 3, 0) }:act("attack", "A", "B", "mortar")
  t:equal(f:last("area_attack").targets, { "B", "Ally" })
end)

test("29. An area attack rolls its attack and base damage once. Each target has its own defense roll and its own critical (option area_rolls)", function(t)
  local f = S.trio(t, { weapons = { S.SCYTHE } }, {}, { defense = { body = 2 } })
  f:force { attack = S.faces(4, 3), defense = { 1, 1, 1, 1, 5, 5, 1, 1 }, damage = { 3, 4, 1, 2 } }:act("attack", "A", "B")
  t:equal({ f.B.hp, f.C.hp }, { 20 - 7 - 3, 20 - 7 + 2 })
  f:force { attack = S.faces(4, 1), defense = S.faces(6, 0), damage = { 2, 2 } }:act("attack", "A", "B")
  t:equal({ f.B.hp, f.C.hp }, { 10 - 4, 15 - 4 + 2 }, "the next attack rolls afresh")

  f = S.trio(t, { weapons = { S.SCYTHE } }, {}, {}, { area_rolls = "each" })
  f:force { attack = { 5, 1, 1, 1, 5, 5, 1, 1 }, defense = { 1, 1, 1, 1, 5, 1, 1, 1 }, damage = { 1, 1, 6, 6 } }
  t:equal({ f:act("attack", "A", "B").B.hp, f.C.hp }, { 18, 8 })
end)

test("30. A melee area attack deals its hits first. Then each defender who won may counter, in turn order, until the attacker is down", function(t)
  local f = S.fight(t, {
    mech("A", "red", { hp = 10, weapons = { S.SCYTHE } }), mech("Ally", "red", { engagement = 2 }),
    mech("B", "blue", { reflex = 5 }), mech("C", "blue", { reflex = 6 }), mech("D", "blue", { reflex = 4 }),
    mech("E", "blue", { reflex = 3 }),
  })
  f:force { attack = S.faces(4, 1), damage = { 1, 1, 3, 3, 2, 2 } }
  for _, successes in ipairs({ 2, 2, 2, 0 }) do f:force { defense = S.faces(4, successes) } end
  f:act("attack", "A", "B")
  t:equal(each(f:events("damage"), "attacker"), { "A", "C", "B" })
  t:equal(each(f:events("counter"), "attacker"), { "C", "B" })
  t:equal({ f.E.hp, f.A.hp, f.D.counter_due }, { 18, 0, "none" })
end)

test("a counter to an area attack can be a critical, and rolls its own damage", function(t)
  local f = S.trio(t, { weapons = { S.SCYTHE } })
  f:force { attack = S.faces(4, 1), defense = { 5, 5, 5, 5, 1, 1, 1, 1 }, damage = { 1, 1, 2, 3, 4, 5 } }:act("attack", "A", "B")
  t:equal({ f.C.hp, f.A.hp }, { 18, 6 })
end)

test("31. An attack uses any one equipped weapon, and a spare must be swapped in first. There is no unarmed attack", function(t)
  local f = S.duel(t, { spares = { S.MORTAR } }, { weapons = {}, spares = { S.BLADE } })
  t:equal({ f:refusal("attack", "A", "B", "blade"), f:refusal("attack", "A", "B", "gun") }, {})
  t:contains(f:refusal("attack", "A", "B", "mortar"), "swap it in first")
  f:act("swap", "A", "mortar", "gun")
  t:equal(f:refusal("attack", "A", "B", "mortar"), nil)
  t:contains(f:refusal("attack", "A", "B", "gun"), "not equipped")
  t:contains(f:refusal("attack", "B", "A"), "no unarmed attack")
  t:equal(f:act("swap", "B", "blade"):refusal("attack", "B", "A"), nil)
end)

test("a plain attack uses the pinned weapon, or else the first that reaches", function(t)
  local function used(a)
    local f = t:fight(S.encounter({ mech("A", "red", a), mech("B", "blue") }), { seed = 1 }):act("attack", "A", "B")
    return (f:last("strike") or f:last("shot")).weapon
  end
  t:equal({ used({}), used({ engagement = 2 }), used({ answers = { weapon = "gun" } }) }, { "blade", "gun", "gun" })
end)

test("a command may attack an ally, but an ally is never offered", function(t)
  local f = S.trio(t, { engagement = 2 }, { reflex = 3, weapons = { S.BLADE } })
  t:equal(f:refusal("attack", "B", "C"), nil)
  t:contains(f:refusal("attack", "B", "B"), "cannot attack itself")
  t:equal(f:next_turn():asked("major")[1].options, { "none", "engage", "move" })
end)

test("a house rule forbids every kind of movement by adjusting one rule", function(t)
  local units = { S.mech("A", "red"), S.mech("B", "blue"), S.mech("C", "red", { engagement = 2 }) }
  local f = t:fight(S.encounter(units), { house = { "rooted_house.lua" } }):start()
  for _, command in ipairs({ { "withdraw", "A" }, { "move", "A" }, { "engage", "A", "C" } }) do
    t:equal(f:refusal(unpack(command)), "A is rooted")
  end
  t:equal(f:refusal("withdraw", "B"), nil)
end)
