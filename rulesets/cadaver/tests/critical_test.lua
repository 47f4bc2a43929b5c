local S = require("support")

local TABLE = { critical = "table" }

--- A hits B critically in melee, and the table comes up `row`.
local function crit(f, row, damage, target)
  target = target or "B"
  local defense = { math.max(1, f[target].melee - f[target].focus), 0 }
  return S.clash(f, { 4, 3 }, defense, { ["critical.table"] = { row }, damage = damage }):act("attack", "A", target)
end

test("39. A counter can be a critical (option counter_critical)", function(t)
  local f = S.clash(S.duel(t), { 4, 0 }, { 4, 3 }, { damage = { 1, 2, 3, 4 } }):act("attack", "A", "B")
  t:equal({ f.A.hp, #f:events("critical_counter") }, { 10, 1 })
  f = S.clash(S.duel(t, {}, {}, { counter_critical = false }), { 4, 0 }, { 4, 3 }, { damage = { 1, 2 } }):act("attack", "A", "B")
  t:equal({ f.A.hp, #f:events("critical_counter") }, { 17, 0 })
end)

test("40. A critical defense without a counter does nothing, and rolls on no table. If the option critical is gm, the GM is still asked", function(t)
  for mode, questions in pairs({ bonus = 0, table = 0, gm = 2 }) do
    local f = S.duel(t, {}, { weapons = { S.GUN }, shooting = 4, answers = { critical = "narrate" } }, { critical = mode })
    S.clash(f, { 3, 0 }, { 4, 3 }):act("attack", "A", "B", "gun")
    S.clash(f, { 4, 0 }, { 3, 3 }):act("attack", "A", "B", "blade")
    t:equal({ f.A.hp, #f:asked("critical"), #f:events("decisive") }, { 20, questions, questions }, mode)
  end
  local f = S.duel(t, {}, { answers = { counter = false } }, { critical = "gm" })
  t:equal(#S.clash(f, { 4, 0 }, { 4, 3 }):act("attack", "A", "B"):asked("critical"), 1, "a declined counter")
end)

test("41. A critical is a lead of 3 or more, so a score of 3 against 0 is a critical", function(t)
  local function outcome(attack, defense, damage)
    local f = S.clash(S.duel(t, { melee = 5 }), { 5, attack }, { 4, defense }, { damage = damage }):act("attack", "A", "B")
    return S.story(f, "hit", "critical_hit")[1]
  end
  t:equal({ outcome(2, 0, { 1, 1 }), outcome(4, 2, { 1, 1 }) }, { "hit", "hit" })
  t:equal({ outcome(3, 0, { 1, 1, 1, 1 }), outcome(5, 1, { 1, 1, 1, 1 }) }, { "critical_hit", "critical_hit" })
end)

test("42. A critical adds 2d6 to the damage. It can instead roll on the table, or do what the GM picks (option critical)", function(t)
  t:equal(S.clash(S.duel(t), { 4, 3 }, { 4, 0 }, { damage = { 1, 2, 5, 6 } }):act("attack", "A", "B").B.hp, 20 - 14)
  t:equal(crit(S.duel(t, {}, {}, TABLE), 4, { 1, 2 }).B.hp, 20 - 3)
  local function gm(choice, rolls)
    local f = S.duel(t, {}, {}, { critical = "gm" }):answer("A", { critical = choice })
    return S.clash(f, { 4, 3 }, { 4, 0 }, rolls):act("attack", "A", "B").B.hp
  end
  t:equal(gm("bonus", { damage = { 1, 2, 5, 6 } }), 20 - 14)
  t:equal(gm("table", { ["critical.table"] = { 1 }, damage = { 1, 2 } }), 20 - 6)
  t:equal(gm("narrate"), 20, "the GM sets the result by hand")
end)

test("43. The GM picks what a critical does. If the GM picks the table, the winner rolls one die on it", function(t)
  local f = S.duel(t, {}, {}, { critical = "gm" }):answer("B", { critical = "table" })
  S.clash(f, { 4, 0 }, { 4, 3 }, { ["critical.table"] = { 4 }, damage = { 1, 1 } }):act("attack", "A", "B")
  t:equal(f:last("fight.table").dice, { { label = "critical.table", sides = 6, faces = { 4 }, score = 4 } })
  t:equal(f:last("fight.table").row, 4)
end)

test("44. Row 1 doubles the total of the dice and the attack power, before defense is subtracted", function(t)
  t:equal(crit(S.duel(t, { attack = { body = 3 } }, { defense = { body = 5 } }, TABLE), 1, { 2, 4 }).B.hp, 20 - (2 * 9 - 5))
  t:equal(crit(S.duel(t, {}, { defense = { body = 5 } }, TABLE), 1, { 1, 1 }).B.hp, 20)
end)

test("45. The armor that row 1 speaks of is the target's defense against the attribute of the damage", function(t)
  local f = crit(S.duel(t, {}, { defense = { body = 4, magic = 9 } }, TABLE), 1, { 3, 3 })
  t:equal(f.B.hp, 20 - (12 - 4))
end)

test("46. Rows 2 to 5 hurt the loser of the contest. On a counter, the loser is the attacker", function(t)
  local sheet = { defense = { body = 1 } }
  for row, wanted in pairs({ [2] = { 0, 4, 2, 5 }, [3] = { 1, 3, 2, 5 }, [4] = { 1, 4, 1, 5 }, [5] = { 1, 4, 2, 4 } }) do
    local f = S.duel(t, sheet, sheet, TABLE)
    S.clash(f, { 4, 0 }, { 4, 3 }, { ["critical.table"] = { row }, damage = { 1, 1 } }):act("attack", "A", "B")
    t:equal({ f.A.defense.body, f.A.melee, f.A.reflex, f.A.lp }, wanted, "row " .. row)
    t:equal({ f.B.defense.body, f.B.melee, f.B.reflex, f.B.lp }, { 1, 4, 2, 5 }, "row " .. row)
  end
end)

test("47. Rows 2 to 5 deal the usual damage as well", function(t)
  for row = 2, 5 do t:equal(crit(S.duel(t, {}, {}, TABLE), row, { 3, 4 }).B.hp, 13, "row " .. row) end
end)

test("48. Row 2 lowers only the defense against the hit's attribute, to no less than 0. The lower defense already applies to this hit", function(t)
  local f = crit(S.duel(t, {}, { defense = { body = 1, magic = 2 } }, TABLE), 2, { 2, 3 })
  t:equal({ f.B.hp, f.B.defense.body, f.B.defense.magic }, { 15, 0, 2 })
  t:equal({ crit(f, 2, { 1, 1 }).B.hp, f.B.defense.body }, { 13, 0 })
end)

test("49. Row 3 lowers Melee after a melee hit, or Shooting after a shot, to no less than 1. The loss applies to later attacks and defenses", function(t)
  local f = crit(S.duel(t, {}, { shooting = 1 }, TABLE), 3, { 1, 1 }):next_round()
  S.clash(f, { 3, 0 }, { 4, 0 }):act("attack", "B", "A")
  S.clash(f, { 4, 0 }, { 3, 0 }):act("attack", "A", "B")
  local function shot(fight, dice)
    S.clash(fight, { 3, 3 }, { dice, 0 }, { ["critical.table"] = { 3 }, damage = { 1, 1 } }):act("attack", "A", "B", "gun")
    return { fight.B.melee, fight.B.shooting }
  end
  t:equal(shot(f, 1), { 3, 1 })
  t:equal(shot(S.duel(t, {}, {}, TABLE), 3), { 4, 2 })
end)

test("50. The losses from rows 2 to 4 add up. They remain if the unit goes down, and end with the fight", function(t)
  local s, encounter = t:session(), S.encounter({
    S.mech("A", "red"), S.mech("B", "blue", { reflex = 4, defense = { body = 3 } }), S.mech("C", "blue", { arts = { "field_repair" } }),
  }, TABLE)
  local f = s:fight(encounter)
  for _, row in ipairs({ 2, 2, 3, 3, 4, 4 }) do crit(f, row, { 1, 1 }) end
  f.B.hp = 0
  f:force { healing = { 1, 1 } }:act("art", "C", "field_repair", "B"):next_round()
  t:equal({ f.B.down, f.B.defense.body, f.B.melee, f.B.reflex }, { false, 1, 2, 2 })
  f.A.hp = 0
  f:finish()
  f = s:fight(encounter)
  t:equal({ f.B.defense.body, f.B.melee, f.B.reflex }, { 3, 4, 4 })
end)

test("51. Row 4 lowers Reflex to no less than 1. The loss changes the turn order from the next setup, and never changes the reflex dice", function(t)
  local f = crit(S.duel(t, { will = 4 }, { reflex = 3 }, TABLE), 4, { 1, 1 })
  t:equal(f:order(), { "B", "A" })
  t:equal(f:next_round():order(), { "A", "B" })
  crit(crit(f, 4, { 1, 1 }), 4, { 1, 1 }):next_round()
  t:equal({ f.B.reflex, f:rule("reflex.left", "B") }, { 1, 3 })
end)

test("52. Row 5 takes LP as well as dealing the damage, whether or not the mech is in overdrive. The LP stays lost after the fight", function(t)
  t:equal(crit(S.overdrive(S.duel(t, {}, {}, TABLE), "B"), 5, { 1, 1 }).B.lp, 5 - 1 - 2)
  local s, encounter = t:session(), S.encounter({ S.mech("A", "red"), S.mech("B", "blue") }, TABLE)
  local f = crit(s:fight(encounter), 5, { 1, 1 })
  f.A.hp = 0
  f:finish()
  t:equal(s:fight(encounter).B.lp, 4)
end)

test("53. A Soul whose LP reaches 0 outside overdrive lives, but cannot enter overdrive (option lp_zero)", function(t)
  local f = crit(S.duel(t, {}, { lp = 1, hp = 4, answers = { at_zero_hp = "overdrive" } }, TABLE), 5, { 1, 1 })
  t:equal({ f.B.lp, f.B.dead, f.B.down }, { 0, false, false })
  S.wound(f, "A", "B", { 1, 1 })
  t:equal({ f.B.overdrive, f.B.dead, f.B.down }, { false, false, true })
  t:equal(crit(S.duel(t, {}, { lp = 1 }, { critical = "table", lp_zero = "die" }), 5).B.dead, true)
end)

test("54. Row 6 sets HP to 0 with no damage roll, and the unit goes down or enters overdrive as usual. It kills only a Soul already in overdrive", function(t)
  local f = crit(S.duel(t, {}, { defense = { body = 99 }, answers = { at_zero_hp = "overdrive" } }, TABLE), 6)
  t:equal({ f.B.hp, f.B.lp, f.B.overdrive, f.B.dead, #f:events("damage") }, { 0, 5, true, false, 0 })
  t:equal({ crit(f, 6).B.dead, f.outcome }, { true, "red" })
end)

test("55. Against a minion, row 5 takes 3 HP that no defense reduces, as well as the damage. Row 6 puts a minion down", function(t)
  local function against_minion(row, damage)
    local f = S.fight(t, { S.mech("A", "red"), S.minion("M", "blue", { melee = 1, defense = { body = 4 } }) }, TABLE)
    return f:force { attack = S.faces(4, 4), ["critical.table"] = { row }, damage = damage }:act("attack", "A", "M").M
  end
  t:equal(against_minion(5, { 3, 3 }).hp, 10 - 3 - 2)
  t:equal(against_minion(6).down, true)
end)
