local S = require("support")

--- A mech that pins nothing.
local function free(name, side, changes)
  local sheet = S.mech(name, side, changes)
  sheet.answers = {}
  return sheet
end

local function seeded(t, units) return t:fight(S.encounter(units), { seed = 1 }) end

local function answers(f, id) return lists.pluck(f:asked(id), "answer") end

test("a melee fighter closes in and attacks in one turn", function(t)
  local f = seeded(t, { free("A", "red", { reflex = 3, engagement = 2, weapons = { S.BLADE } }), S.mech("B", "blue") }):next_turn()
  t:equal(S.story(f, "engage", "strike"), { "engage", "strike" })
end)

test("a good shot stays where it is", function(t)
  local f = seeded(t, { free("A", "red", { reflex = 3, engagement = 2, shooting = 7 }), S.mech("B", "blue") }):next_turn()
  t:equal(S.story(f, "engage", "strike", "shot"), { "shot" })
end)

test("a cold mech connects and revives, and an unarmed one draws a spare", function(t)
  local cold = { reflex = 3, connected = false, dormant = true, weapons = {}, spares = { S.BLADE } }
  local f = seeded(t, { free("A", "red", cold), S.mech("B", "blue") }):next_round():next_turn()
  t:equal(S.story(f, "connect", "revive", "draw", "strike"), { "connect", "revive", "draw", "strike" })
end)

test("it swaps to a weapon that gets through the armor, and only once", function(t)
  local f = seeded(t, {
    free("A", "red", { hp = 99, weapons = { S.BLADE }, spares = { "needle_lance" } }), S.mech("B", "blue", { hp = 99, defense = { body = 9 } }),
  }):next_round():next_round()
  t:equal(lists.pluck(f:events("swap"), "drawn"), { "needle_lance" })
end)

test("it attacks the foe that is nearest to falling, with the weapon that suits it", function(t)
  local f = seeded(t, { free("A", "red", { reflex = 3 }), S.mech("B", "blue"), S.mech("C", "blue", { hp = 4, melee = 9, shooting = 1 }) })
  t:equal({ answers(f:next_turn(), "target"), answers(f, "weapon")[1] }, { { "C" }, "gun" })
end)

test("it heals a downed ally before it attacks", function(t)
  local f = seeded(t, { S.mech("A", "red"), S.mech("B", "blue"), free("C", "blue", { reflex = 3, arts = { "field_repair" } }) }):start()
  f.B.hp = 0
  t:equal(S.story(f:next_turn(), "heal", "strike", "shot"), { "heal" })
end)

test("it keeps reflex dice for later attackers, and spends them all on the last", function(t)
  local attacker = { reflex = 5, answers = { major = "attack", weapon = "blade" } }
  local f = S.fight(t, { S.mech("A", "red", attacker), S.mech("B", "red", attacker), free("C", "blue", { reflex = 3, weapons = {} }) })
  -- To expect one and a half successes takes 5 dice, one more than its own.
  S.clash(f, { 4, 1 }, { 4 + 1, 1 }):next_turn()
  S.clash(f, { 4, 0 }, { 3 + 2, 0 }):next_turn()
  t:equal(answers(f, "reflex_dice"), { 1, 2 })
end)

test("it spends bond dice only against a blow that could finish it", function(t)
  for hp, spent in pairs({ [30] = 0, [5] = 2 }) do
    local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { hp = hp, reflex = 0, bond = 2 }) })
    S.clash(f, { 4, 2 }, { 4 + spent, 2 }):act("attack", "A", "B")
    t:equal(2 - f.B.bond, spent)
  end
end)

test("it enters overdrive, takes a blow that it can bear, and leaves before one that could kill", function(t)
  local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { hp = 2, lp = 13, reflex = 0 }) })
  t:equal(S.wound(f, "A", "B", { 1, 1 }).B.overdrive, true)
  t:equal(S.wound(f, "A", "B", { 3, 3 }).B.lp, 7)
  t:equal({ S.wound(f, "A", "B").B.down, f.B.dead, f.B.lp }, { true, false, 7 })
end)

test("it leaves overdrive before a critical or an overcharged blow only if that could kill", function(t)
  local function leaves(lp, successes, options, arts)
    local f = t:fight(S.encounter({ S.mech("A", "red", { arts = arts }), free("B", "blue", { lp = lp, reflex = 0 }) }, options), { seed = 1 })
    S.overdrive(f, "B")
    if arts then f:act("prepare", "A", arts[1]) end
    return S.clash(f, { 4, successes }, { 4, 0 }):act("attack", "A", "B").B.down
  end
  t:equal({ leaves(24, 3), leaves(25, 3), leaves(99, 3, { critical = "table" }) }, { true, false, true })
  t:equal({ leaves(24, 1, {}, { "overcharge" }), leaves(25, 1, {}, { "overcharge" }) }, { true, false })
end)

test("it does not enter overdrive when the excess damage would kill", function(t)
  local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { hp = 1, reflex = 0 }) }, { excess_to_lp = true })
  t:equal({ S.wound(f, "A", "B", { 3, 3 }).B.down, f.B.dead }, { true, false })
end)

test("it shoots rather than feed a better swordsman counters", function(t)
  local f = seeded(t, { free("A", "red", { reflex = 3 }), S.mech("B", "blue", { melee = 5 }) })
  t:equal(answers(f:next_turn(), "weapon"), { "gun" })
end)

test("it pays for no art that the turn will not use", function(t)
  local function arts_used(sheet)
    sheet.reflex = 3
    local f = seeded(t, { free("A", "red", sheet), S.mech("Ally", "red"), S.mech("B", "blue"), S.mech("C", "blue") }):start()
    f.Ally.hp = 0
    return lists.pluck(f:next_turn():events("art"), "art")
  end
  t:equal(arts_used({ arts = { "sweeping_arc" }, weapons = { S.BLADE } }), { "sweeping_arc" })
  t:equal(arts_used({ arts = { "sweeping_arc" }, weapons = { S.GUN } }), {})
  t:equal(arts_used({ arts = { "overcharge", "field_repair" } }), { "field_repair" })
end)

test("thrifty tactics spend no reflex dice against a score of 0", function(t)
  local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { tactics = "thrifty" }) })
  S.clash(f, { 4, 0 }, { 4, 0 }):act("attack", "A", "B")
  S.clash(f, { 4, 1 }, { 3 + 2, 1 }):act("attack", "A", "B")
  t:equal(answers(f, "reflex_dice"), { 0, 2 })
end)

test("where overdrive cannot be left in time, it goes down rather than risk the Soul", function(t)
  local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { hp = 2, reflex = 0 }) }, { release_overdrive = "between_actions" })
  t:equal(S.wound(f, "A", "B", { 1, 1 }).B.down, true)
end)

test("a boss delays so that its minions wear the foe down first", function(t)
  local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { kind = "boss" }), S.minion("M", "blue", { count = 2 }) }):start()
  t:equal(f:order(), { "A", "M 1", "M 2", "B" })
end)

test("a sheet's named tactics replace only what they answer", function(t)
  local function at_the_edge(tactics)
    local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { hp = 2, lp = 2, reflex = 0, tactics = tactics }) })
    return S.wound(f, "A", "B", { 1, 1 })
  end
  t:equal(at_the_edge("cautious").B.down, true)
  t:equal(S.wound(at_the_edge("reckless"), "A", "B", { 1, 1 }).B.dead, true)
  t:equal(at_the_edge("thrifty").B.overdrive, true)
end)

test("a pinned answer that is not on offer is left to tactics", function(t)
  local f = seeded(t, { S.mech("A", "red", { reflex = 3, answers = { major = "attack", target = "B" } }), S.mech("B", "blue"), S.mech("C", "blue") })
  f:start().B.hp = 0
  t:equal(answers(f:next_turn(), "target"), { "C" })
end)

test("200 units with auto arts get through an area attack", function(t)
  local crowd = { count = 100, weapons = { S.MORTAR }, arts = { "bodyguard", "reliquary_ward" } }
  local f = seeded(t, { free("R", "red", crowd), free("B", "blue", crowd) }):next_turn()
  t:equal(#f:events("defense_roll"), 100)
end)

test("tactics bring each shipped encounter to an end", function(t)
  for _, name in ipairs({ "duel", "boss", "on_foot" }) do
    for seed = 1, 5 do
      t:contains({ "red", "blue" }, t:fight("cadaver/" .. name, { seed = seed }):finish().outcome, name .. " " .. seed)
    end
  end
end)

test("the worst that a hit can do counts what its weapon's effect adds", function(t)
  local f = S.duel(t, { weapons = { "needle_lance", "mirror_saber" } }, { defense = { technique = 5 } })
  local function worst(weapon, counter)
    return f:rule("estimate.worst_damage", { attacker = f.A, target = f.B, weapon = f.A.weapons[weapon], counter = counter })
  end
  t:equal({ worst(1), worst(2), worst(2, true) }, { 12 - 2, 9 - 5, 9 + 6 - 5 })
end)

test("a bodyguard steps in only for an ally that is far worse off", function(t)
  local function struck(hp)
    local f = S.fight(t, { S.mech("A", "red"), S.mech("B", "blue", { hp = hp }), free("C", "blue", { arts = { "bodyguard" } }) })
    S.clash(f:pin("C", { reflex_dice = 0 }), { 4, 0 }, { 4, 0 }):act("attack", "A", "B")
    return f:last("defense_roll").unit
  end
  t:equal({ struck(14), struck(15) }, { "C", "B" })
end)
