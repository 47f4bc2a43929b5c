local S = require("support")

local function archer(t, distance, bow, options, b)
  return S.duel(t, { weapons = { S.over(S.BOW, bow) } }, S.over({ position = distance }, b), options)
end

--- Checks the range modifier of a shot at each distance.
local function check_ranges(t, modifiers, options)
  local f = archer(t, 1, { skill = 30, range = { 5000, 5000 } }, options, { answers = { defense = "none" }, dr = 9 })
  for distance, modifier in pairs(modifiers) do
    f.B.position = distance
    t:equal(S.parts(S.act(f, S.UNOPPOSED, "attack", "A", "B"), "attack_roll").range or 0, modifier, distance .. " m")
  end
end

test("the range bands, at each edge", function(t)
  check_ranges(t, { [1] = 0, [2] = 0, [3] = -1, [4] = -1, [5] = -2, [6] = -2, [7] = -3, [9] = -3, [10] = -4 })
end)

test("30. The range penalty at 10 m is -4, and from 11 m the book's table applies. With an option, those longer distances are rounded down", function(t)
  check_ranges(t, {
    [10] = -4, [11] = -5, [15] = -5, [16] = -6, [20] = -6, [21] = -7, [30] = -7, [31] = -8, [50] = -8, [51] = -9, [70] = -9, [71] = -10,
    [100] = -10, [101] = -11, [150] = -11, [151] = -12, [200] = -12, [201] = -13, [300] = -13, [301] = -14,
  })
  check_ranges(t, { [9] = -3, [10] = -4, [14] = -4, [15] = -5, [19] = -5, [20] = -6, [29] = -6, [30] = -7 }, { long_range = "round_down" })
end)

test("31. The supplement's range bands are used as printed, although the book rounds the other way. A fraction of a meter is rounded down", function(t)
  check_ranges(t, { [4] = -1, [6] = -2, [8] = -3, [9] = -3 })
  local f = archer(t, 1)
  for distance, modifier in pairs({ [0] = 0, [2.9] = 0, [4.5] = -1, [9.99] = -3, [10.5] = -4 }) do
    t:equal(f:rule("range.modifier", { distance = distance }), modifier)
  end
end)

test("damage is halved, rounding down, from the half-damage range, and nothing goes beyond the maximum", function(t)
  for distance, injury in pairs({ [3] = 5, [4] = 2, [6] = 2 }) do
    local f = S.act(archer(t, distance, { range = { 4, 6 } }), { attack = 7, defense = 16, damage = 5 }, "attack", "A", "B")
    t:equal(12 - f.B.hp, injury, distance .. " m")
  end
  t:contains(archer(t, 7, { range = { 4, 6 } }):refusal("attack", "A", "B"), "carries 6")
end)

test("a range in multiples of ST goes by the user's, or by the weapon's own", function(t)
  local function refusal(distance, weapon) return S.duel(t, { weapons = { weapon } }, { position = distance }):refusal("attack", "A", "B") end
  t:equal(refusal(30, { base = "javelin", skill = 14 }), nil)
  t:contains(refusal(31, { base = "javelin", skill = 14 }), "carries 30")
  t:contains(refusal(251, { base = "crossbow", skill = 14, own_st = 10 }), "carries 250")
  t:contains(refusal(11, { base = "longbow", skill = 14, range = { 5, 10 } }), "carries 10")
  local f = S.duel(t, { st = 15, weapons = { { base = "thrown_large_knife", skill = 20 } } }, { position = 12, answers = { defense = "none" } })
  t:equal(S.parts(S.act(f, { attack = 7, damage = 3 }, "attack", "A", "B"), "damage").half_damage, -2, "0.8 times 15 is 12 m")
end)

test("Aim gives Accuracy, then 1 and 2 more, against its target, for one shot", function(t)
  for turns, bonus in ipairs({ 2, 3, 4, 4 }) do
    local f = archer(t, 7)
    for _ = 1, turns do f:act("aim", "A", "B") end
    t:equal(S.attack(f, "attack", "A", "B"), { skill = 14, range = -3, aim = bonus })
    t:equal(S.attack(f, "attack", "A", "B").aim, nil)
  end
  local f = S.fight(t, { { weapons = { S.BOW } }, {}, { side = "blue", position = 2 } }):act("aim", "A", "B"):act("aim", "A", "B")
  t:equal(f:act("aim", "A", "C"):last("aim").bonus, 2)
  t:equal(S.attack(f, "attack", "A", "B").aim, nil)
  t:contains(S.duel(t):refusal("aim", "A", "B"), "not a ranged weapon")
end)

test("a braced crossbow aims 1 better", function(t)
  local f = S.duel(t, { weapons = { { base = "crossbow", skill = 9 } } })
  t:equal(S.attack(f:act("aim", "A", "B", "braced"), "attack", "A", "B").aim, 5)
  t:fails(function() archer(t, 5):act("aim", "A", "B", "braced") end, "no further argument")
end)

test("an aim is lost by any defense, by another maneuver, and by injury unless Will holds", function(t)
  local function aiming() return archer(t, 1):act("aim", "A", "B") end
  t:equal(S.act(aiming(), S.STOPPED, "attack", "B", "A").A.aim_at, nil)
  t:equal(aiming():act("concentrate", "A").A.aim_at, nil)
  t:equal(aiming():act("drop", "A", "bow").A.aim_at, nil)
  t:equal(S.act(aiming(), { keep_aim = 13 }, "injure", "A", 1).A.aim_at, nil)
  t:equal(S.act(aiming():answer("A", { defense = "none" }), { attack = 7, damage = 1, keep_aim = 12 }, "attack", "B", "A").A.aim_at, "B")
end)

test("shooting on the move takes the worse of -2 and Bulk, with no aim and no cap", function(t)
  t:equal(S.attack(archer(t, 2):act("aim", "A", "B"), "move_and_attack", "A", "B"), { skill = 14, moving = -6 })
  t:equal(S.attack(archer(t, 2, { bulk = -1 }), "move_and_attack", "A", "B"), { skill = 14, moving = -2 })
end)

test("a ranged All-Out Attack is +1, and the target's size counts", function(t)
  local f = archer(t, 2, {}, {}, { size = -2 })
  t:contains(f:refusal("all_out_attack", "A", "B", "strong"), "only be determined")
  t:equal(S.attack(f, "all_out_attack", "A", "B"), { skill = 14, determined = 1, size = -2 })
end)

local function readies_to_load(t, weapon)
  local f = S.act(S.duel(t, { weapons = { S.over({ skill = 14 }, weapon) } }), S.MISSES, "attack", "A", "B")
  local readies = 0
  while f:refusal("attack", "A", "B") do
    local refusal = f:refusal("ready", "A", f.A.main_hand, "reload")
    if refusal then return refusal end
    f:act("ready", "A", f.A.main_hand)
    readies = readies + 1
  end
  return readies
end

test("a bow reloads in 2 Readies, and a crossbow in 4, 8 or 20 by how much too strong it is", function(t)
  t:equal(readies_to_load(t, { base = "short_bow" }), 2)
  for own_st, readies in pairs({ [12] = 4, [13] = 8, [14] = 8, [15] = 20, [16] = 20 }) do
    t:equal(readies_to_load(t, { base = "crossbow", own_st = own_st, goats_foot = true }), readies)
  end
  t:contains(readies_to_load(t, { base = "crossbow", own_st = 15 }), "too strong")
  t:contains(readies_to_load(t, { base = "crossbow", own_st = 17, goats_foot = true }), "too strong")
  local f = S.duel(t, { weapons = { S.SWORD, { base = "sling", skill = 12 } } }):act("ready", "A", "sling")
  t:contains(f:refusal("attack", "A", "B"), "not loaded")
end)

test("a thrown weapon lands by its target, hit or miss", function(t)
  local f = S.act(S.duel(t, { weapons = { S.DART } }, { position = 2 }), S.MISSES, "attack", "A", "B")
  t:equal({ f.A.main_hand, f.A.weapons[1].dropped, f.A.weapons[1].lies_at }, { nil, true, 2 })
end)

test("a thrown weapon is parried at -1, or -2 if light; a missile only in reach; a bullet is not blocked", function(t)
  local function against(weapon, distance, kind)
    local f = S.duel(t, { weapons = { weapon } }, { position = distance, shield = { skill = 12, db = 0 }, answers = { defense = kind } })
    return S.defense(f), S.asked(f, "defense").refusals
  end
  t:equal(against(S.DART, 2, "parry"), { parry = 10, thrown = -1 })
  t:equal(against(S.over(S.DART, { weight = 1 }), 2, "parry"), { parry = 10, thrown = -2 })
  t:equal(against(S.BOW, 1, "parry"), { parry = 10 })
  t:equal({ against(S.BOW, 2, "block") }, { { block = 9 }, { parry = "no parry: a missile cannot be parried" } })
  t:equal(select(2, against(S.over(S.BOW, { effects = { "bullet" } }), 2, "block")).block, "no block: a bullet is too fast")
end)
