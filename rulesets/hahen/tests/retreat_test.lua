local S = require("support")

local function retreating(t, kind, b, a, options)
  return S.duel(t, a or { weapons = { S.PIKE } }, S.over({ dr = 9, answers = { defense = kind, retreat = true } }, b), options)
end

--- A attacks B. Gives the bonus of its retreat, or the reason why it has none.
local function why_not(f)
  return S.defense(f).retreat or f:last("fight.barred").reason
end

test("a retreat is a step away from the attacker, for +3 to a dodge or a fencing parry", function(t)
  local f = retreating(t, "dodge")
  t:equal({ S.defense(f), f.B.position, f.B.facing }, { { dodge = 9, retreat = 3 }, 2, "left" })
  t:equal(S.defense(retreating(t, "parry", { weapons = { S.FOIL } })), { parry = 10, retreat = 3 })
  f = retreating(t, "dodge", { position = -1 })
  t:equal({ S.defense(f).retreat, f.B.position }, { 3, -2 })
end)

test("there is one retreat a turn", function(t)
  local f = retreating(t, "dodge")
  t:equal({ why_not(f), why_not(f), why_not(f:act("do_nothing", "B")) }, { 3, "no retreat: B has retreated this turn", 3 })
end)

test("a retreat out of reach does not cancel the attack", function(t)
  local f = S.act(retreating(t, "dodge", { dr = 0 }, {}), { attack = 7, defense = 13, damage = 2 }, "attack", "A", "B")
  t:equal({ f.B.position, f.B.hp }, { 2, 10 })
end)

test("there is no retreat from a shot", function(t)
  t:equal(why_not(retreating(t, "dodge", {}, { weapons = { S.BOW } })), "no retreat: it is a ranged attack")
end)

test("34. A fighter cannot retreat with a block, or with a parry by a weapon that is not a fencing weapon", function(t)
  local f = retreating(t, "parry", { weapons = { { base = "broadsword", skill = 14 } } })
  t:equal({ why_not(f), f.B.position }, { "no retreat: the broadsword is not a fencing weapon", 1 })
  t:equal(why_not(retreating(t, "block", { shield = S.SHIELD })), "no retreat: a block cannot be made with one")
end)

test("35. A fighter can retreat with any bare-handed parry, whether or not it has an unarmed skill", function(t)
  t:equal(S.defense(retreating(t, "parry", { weapons = {} })), { hand_parry = 9, against_weapon = -3, retreat = 3 })
  t:equal(S.defense(retreating(t, "parry", { weapons = {}, karate = 14 })), { hand_parry = 10, retreat = 3 })
end)

test("36. A retreat gives +3 to one defense only. With an option, the bonus lasts against the same attacker until the defender's turn", function(t)
  local function levels(options)
    local pike = { weapons = { S.PIKE }, position = 0 }
    local f = S.fight(t, { pike, { answers = { retreat = true } }, pike }, options)
    for _, attacker in ipairs({ "A", "A", "C" }) do S.act(f, S.STOPPED, "attack", attacker, "B") end
    t:equal(f.B.position, 2)
    f:pin("B", { retreat = false }):act("do_nothing", "B")
    return S.levels(S.act(f, S.STOPPED, "attack", "A", "B"), "defense_roll")
  end
  t:equal(levels(), { 12, 9, 9, 9 })
  t:equal(levels({ retreat_bonus = "lasting" }), { 12, 12, 9, 9 })
end)

test("37. A retreat is declared before the roll, and is made even on a failure. Both blows of a Double still come. A critical hit forbids retreat", function(t)
  local f = retreating(t, "dodge", { dr = 0 }, {})
  S.act(f, { attack = { 7, 7 }, defense = { 13, 10 }, damage = { 1, 2 } }, "all_out_attack", "A", "B", "double")
  t:equal(S.story(f, "retreat", "defense_roll"), { "retreat", "defense_roll", "defense_roll" })
  t:equal({ f.B.position, f.B.hp }, { 2, 9 })
  f = S.act(retreating(t, "dodge"), { attack = 4, damage = 1 }, "attack", "A", "B")
  t:equal({ f.B.position, #f:asked("retreat") }, { 1, 0 })
end)

test("38. A fighter cannot retreat from a ranged attack, even one with a thrown weapon", function(t)
  t:equal(why_not(retreating(t, "dodge", {}, { weapons = { S.DART } })), "no retreat: it is a ranged attack")
end)

test("39. A fighter cannot retreat when it is sitting, kneeling or stunned, when it has no room, or after a Move and Attack", function(t)
  for posture, result in pairs({ sitting = "no retreat: B is sitting", kneeling = "no retreat: B is kneeling", crouching = 3, lying = 3 }) do
    t:equal(why_not(retreating(t, "dodge", { posture = posture })), result)
  end
  t:equal(why_not(retreating(t, "dodge", { stun = "physical" })), "no retreat: B is stunned")
  t:equal(why_not(S.act(retreating(t, "dodge"), S.MISSES, "move_and_attack", "B", "A")), "no retreat: B made a Move and Attack")
  t:equal(why_not(retreating(t, "dodge", {}, {}, { boundary = 0 })), "no retreat: B has no room to step")
  for side, result in pairs({ red = "no retreat: B has no room to step", blue = 3 }) do
    t:equal(why_not(S.fight(t, { {}, { answers = { retreat = true } }, { side = side, position = 2 } })), result)
  end
end)
