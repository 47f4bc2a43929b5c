local S = require("support")

--- A mech that pins nothing.
local function free(name, side, changes)
  local sheet = S.mech(name, side, changes)
  sheet.answers = {}
  return sheet
end

local function seeded(t, units) return t:fight(S.encounter(units), { seed = 1 }) end

local function answers(f, id) return S.each(f:asked(id), "answer") end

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
  t:equal(S.each(f:events("swap"), "drawn"), { "needle_lance" })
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
  S.clash(f, { 4, 0 }, { 4, 0 }):next_turn()
  S.clash(f, { 4, 0 }, { 3 + 3, 0 }):next_turn()
  t:equal(answers(f, "reflex_dice"), { 0, 3 })
end)

test("it spends bond dice only against a blow that could finish it", function(t)
  for hp, spent in pairs({ [30] = 0, [5] = 2 }) do
    local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { hp = hp, reflex = 0, bond = 2 }) })
    S.clash(f, { 4, 2 }, { 4 + spent, 2 }):act("attack", "A", "B")
    t:equal(2 - f.B.bond, spent)
  end
end)

test("it enters overdrive, takes a blow that it can bear, and leaves before one that could kill", function(t)
  local f = S.fight(t, { S.mech("A", "red"), free("B", "blue", { hp = 2, lp = 12, reflex = 0 }) })
  t:equal(S.wound(f, "A", "B", { 1, 1 }).B.overdrive, true)
  t:equal(S.wound(f, "A", "B", { 3, 3 }).B.lp, 6)
  t:equal({ S.wound(f, "A", "B").B.down, f.B.dead, f.B.lp }, { true, false, 6 })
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

test("tactics bring each shipped encounter to an end", function(t)
  for _, name in ipairs({ "duel", "boss", "on_foot" }) do
    for seed = 1, 5 do
      t:contains({ "red", "blue" }, t:fight("cadaver/" .. name, { seed = seed }):finish().outcome, name .. " " .. seed)
    end
  end
end)
