local S = require("support")

local function bare(t, changes)
  local a = S.over({ name = "A", side = "red", st = 10, dx = 12, iq = 9, ht = 11 }, changes)
  return t:fight({ ruleset = "hahen", unit = { a, S.fighter("B", "blue", { speed = 0 }) } }):start()
end

test("what is left out follows from the attributes", function(t)
  local a = bare(t).A
  t:equal({ a.hp, a.fp, a.will, a.per, a.speed, a.move, a.dodge }, { 10, 11, 9, 9, 5.75, 5, 8 })
  a = bare(t, { speed = 7 }).A
  t:equal({ a.move, a.dodge }, { 7, 10 })
end)

test("Basic Lift is ST squared over 5, rounded from 10 up", function(t)
  for st, lift in pairs({ [7] = 9.8, [8] = 13, [9] = 16, [13] = 34 }) do t:equal(bare(t, { st = st }):rule("load.basic_lift", "A"), lift) end
end)

test("encumbrance follows the load, at each edge, and lowers Move to at least 1", function(t)
  for load, level in pairs({ [20] = 0, [20.5] = 1, [40] = 1, [41] = 2, [60] = 2, [61] = 3, [120] = 3, [121] = 4, [200] = 4 }) do
    t:equal(bare(t, { load = load }).A.encumbrance, level, load .. " lb")
  end
  local geared = { armor = { "leather_armor" }, shield = { base = "small_shield", skill = 9 }, weapons = { { base = "broadsword", skill = 9 } } }
  t:equal({ bare(t, geared).A.encumbrance, bare(t, S.over(geared, { encumbrance = 0 })).A.encumbrance }, { 1, 0 })
  for level, moves in ipairs({ { 4, 2 }, { 3, 1 }, { 2, 1 }, { 1, 1 } }) do
    local function move(basic) return bare(t, { encumbrance = level, move = basic }):rule("move.current", "A") end
    t:equal({ move(5), move(3) }, moves)
  end
end)

test("a beast bites or uses its natural weapons, and does not parry", function(t)
  local f = S.duel(t, {}, { hands = false, weapons = { { name = "claw", natural = true, damage = "thr", type = "cut" } }, brawling = 15 })
  t:equal(S.attack(f, "attack", "B", "A"), { brawling = 15 })
  S.defense(f)
  t:equal({ f.B.innate, S.asked(f, "defense").options }, { { "bite" }, { "dodge", "none" } })
end)

test("a sheet that cannot be played says why", function(t)
  local function weapon(changes) return { weapons = { S.over(S.SWORD, changes) } } end
  for message, changes in pairs({
    ['damage "2d+" cannot be read'] = weapon { damage = "2d+" },
    ['thrust_damage "stab" cannot be read'] = weapon { thrust_damage = "stab" },
    ['reach "2-1" cannot be read'] = weapon { reach = "2-1" },
    ["half-damage range and then the maximum"] = weapon { range = { 200, 150 } },
    ["parry is the weapon's modifier"] = weapon { parry = 10 },
    ["needs a range"] = weapon { thrown = true },
    ["natural weapon is not held"] = weapon { natural = true, hands = 1 },
    ["cannot start in the off hand"] = weapon { off_hand = true },
    ["broadsword has no skill"] = { weapons = { "broadsword" } },
    ["which holds the shield"] = { shield = S.SHIELD, weapons = { S.SWORD, S.over(S.FOIL, { off_hand = true }) } },
    ["no hands to hold sword"] = { hands = false, weapons = { S.SWORD } },
    ["combat_reflexes is listed twice"] = { traits = { "combat_reflexes", "combat_reflexes" } },
    ["carries 201 lb, and ST 10 can carry 200"] = { load = 201 },
    ["remove one of the two"] = { load = 5, encumbrance = 1 },
    ["ends at ST 40"] = { st = 41 },
  }) do
    t:fails(function() bare(t, changes) end, message)
  end
end)

test("a weapon or shield with no level takes that of the skill of its name, or else of its own skill", function(t)
  local function level(weapon, skills) return S.duel(t, { weapons = { weapon }, skills = skills }).A.weapons[1].skill end
  t:equal(level("ブロードソード", { Broadsword = 13 }), 13)
  t:equal(level("broadsword", { ["剣"] = 11, ["ブロードソード"] = 13 }), 13)
  t:equal(level("mace", { ["〈斧／メイス〉"] = 12 }), 12)
  t:equal(level("dagger", { ["短剣"] = 15, ["ナイフ"] = 12 }), 12)
  t:equal(level({ base = "longbow", name = "Yew" }, { bow = 15 }), 15)
  t:equal(level({ name = "鉈", damage = "sw cut" }, { ["鉈"] = 11 }), 11)
  t:equal(level({ name = "村正", damage = "sw cut", skill = "刀" }, { ["刀"] = 16 }), 16)
  t:equal(level({ base = "broadsword", skill = "１０" }, { Broadsword = 13 }), 10)
  t:fails(function() level("javelin", { Spear = 13 }) end, "has no skill")
  t:fails(function() level({ base = "axe", skill = "刀" }, { Axe = 13 }) end, "not among the unit's skills")
  for _, shield in ipairs({ "small_shield", { name = "lid", db = 1 } }) do
    t:equal(S.duel(t, { shield = shield, skills = { ["盾"] = 12 } }).A.shield.skill, 12)
  end
end)

test("a skill named like the kick is not lowered by the kick's penalty", function(t)
  local f = S.roll(S.duel(t, { skills = { Kick = 15 } }), { balance = 7 })
  t:equal(S.attack(f, "attack", "A", "B", "kick"), { dx = 12, kick = -2 })
end)
