local S = require("support")

local C, OK, NO, F = "critical", "success", "failure", "fumble"

--- The grade of A's attack with a weapon at this skill.
local function attack_grade(t, skill, rolled, weapon, options)
  local f = S.duel(t, { weapons = { S.over(weapon or S.SWORD, { skill = skill, damage = 0 }) } }, { answers = { defense = "none" } }, options)
  return S.act(f, { attack = rolled }, "attack", "A", "B"):last("attack_roll").grade
end

--- The grade of B's defense at this target.
local function defense_grade(t, kind, level, rolled, options, weapons)
  local f = S.duel(t, { weapons = { S.over(S.SWORD, { damage = 0 }) } }, {
    dodge = math.max(1, level), weapons = weapons or { S.over(S.SWORD, { parry = math.min(0, level - 10) }) }, answers = { defense = kind },
    shield = kind == "block" and { skill = 2 * (level - 3), db = 0 } or nil,
  }, options)
  local roll = S.act(f, { attack = 7, defense = rolled }, "attack", "A", "B"):last("defense_roll")
  t:equal(roll.skill.total, level)
  return roll.grade
end

local ROLLS = { 3, 4, 5, 6, 7, 16, 17, 18 }
local GRADES = {
  [14] = { C, C, OK, OK, OK, NO, F, F },
  [15] = { C, C, C, OK, OK, NO, F, F },
  [16] = { C, C, C, C, OK, OK, NO, F },
  [18] = { C, C, C, C, OK, OK, NO, F },
}

test("the thresholds of an attack, at skill 14, 15, 16 and 18", function(t)
  for skill, grades in pairs(GRADES) do
    for i, rolled in ipairs(ROLLS) do t:equal(attack_grade(t, skill, rolled), grades[i], rolled .. " at " .. skill) end
  end
end)

test("the thresholds of a defense, at 14, 15, 16 and 18", function(t)
  for level, grades in pairs(GRADES) do
    for i, rolled in ipairs(ROLLS) do t:equal(defense_grade(t, "dodge", level, rolled), grades[i], rolled .. " at " .. level) end
  end
end)

test("40. Criticals and fumbles depend on the target number after all modifiers and caps, even for a defense. A 3 or 4 is always a critical", function(t)
  local function grade(skill, rolled, ...)
    local f = S.duel(t, { weapons = { S.over(S.SWORD, { skill = skill, damage = 0 }) } }, { answers = { defense = "none" } })
    return S.act(f, { attack = rolled }, ...):last("attack_roll").grade
  end
  t:equal({ grade(12, 6, "all_out_attack", "A", "B"), grade(12, 17, "all_out_attack", "A", "B") }, { C, NO })
  t:equal({ grade(20, 5, "move_and_attack", "A", "B"), grade(20, 17, "move_and_attack", "A", "B") }, { OK, F })
  t:equal({ attack_grade(t, 3, 4), attack_grade(t, 3, 5) }, { C, NO })
  t:equal({ defense_grade(t, "parry", -8, 4), defense_grade(t, "parry", -8, 5), defense_grade(t, "dodge", 1, 4) }, { C, F, C })
end)

test("41. Missing by 10 is a fumble only for an attack or parry with a melee weapon. With an option, it fumbles any roll but a ranged attack", function(t)
  local claw, book = S.over(S.SWORD, { natural = true }), { fumble_by_ten = "all_but_ranged" }
  local function grades(rolled, options)
    return {
      attack_grade(t, 6, rolled, S.SWORD, options), defense_grade(t, "parry", 6, rolled, options),
      attack_grade(t, 6, rolled, claw, options), defense_grade(t, "parry", 6, rolled, options, {}),
      defense_grade(t, "dodge", 6, rolled, options), defense_grade(t, "block", 6, rolled, options),
      S.act(S.duel(t, {}, {}, options), { check = rolled }, "check", "A", "st", -6):last("check_roll").grade,
      attack_grade(t, 6, rolled, S.BOW, options),
    }
  end
  t:equal(grades(16), { F, F, NO, NO, NO, NO, NO, NO })
  t:equal(grades(16, book), { F, F, F, F, F, F, F, NO })
  t:equal(grades(15, book), { NO, NO, NO, NO, NO, NO, NO, NO })
end)

test("42. A critical hit allows no defense, and deals maximum damage on a roll of 3. To change this, a house rule can replace critical.table", function(t)
  local a, b = { weapons = { S.over(S.SWORD, { damage = "1d+2" }) } }, { dr = 3 }
  t:equal(S.act(S.duel(t, a, b), { attack = 3 }, "attack", "A", "B").B.hp, 12 - (8 - 3))
  t:equal(S.act(S.duel(t, a, b), { attack = 4, damage = 2 }, "attack", "A", "B").B.hp, 12 - (4 - 3))
  local f = S.duel(t, a, b, {}, { "houses/brutal.lua" }):force { ["critical.table"] = { 6 } }
  t:equal(S.act(f, { attack = 4 }, "attack", "A", "B").B.hp, 12 - (8 - 3))
end)

test("a house rule that makes 7 a critical at skill 20 gets all that follows from one", function(t)
  local function master(skill, b) return S.duel(t, { weapons = { S.over(S.SWORD, { skill = skill }) } }, b, {}, { "houses/brutal.lua" }) end
  local f = S.act(master(20):force { ["critical.table"] = { 1 } }, { attack = 7, damage = 2 }, "attack", "A", "B")
  t:equal({ f.B.hp, #f:asked("defense") }, { 10, 0 })
  t:equal(S.act(master(19), S.STOPPED, "attack", "A", "B").A.main_hand, "sword")
  t:equal(S.act(master(19, { dodge = 20 }), S.STOPPED, "attack", "A", "B").A.main_hand, nil)
end)

test("a fumbled attack drops the weapon, and so does a critical defense of any kind", function(t)
  local f = S.act(S.duel(t), { attack = 17 }, "attack", "A", "B")
  t:equal({ f.A.main_hand, f.A.weapons[1].dropped, f.A.off_balance }, { nil, true, false })
  t:contains(f:refusal("attack", "A", "B", "sword"), "on the ground")
  t:equal(S.act(S.duel(t), { attack = 16 }, "attack", "A", "B").A.main_hand, "sword")
  for _, kind in ipairs({ "dodge", "parry", "block" }) do
    local b = { shield = S.SHIELD, answers = { defense = kind } }
    t:equal(S.act(S.duel(t, {}, b), { attack = 7, defense = 4 }, "attack", "A", "B").A.main_hand, nil)
    t:equal(S.act(S.duel(t, {}, b), { attack = 7, defense = 5 }, "attack", "A", "B").A.main_hand, "sword")
  end
end)

test("43. A critical defense disarms even an archer, unless an option limits it to melee. It does nothing more against a thrown weapon", function(t)
  local function dodged(weapon, options)
    return S.act(S.duel(t, { weapons = { weapon } }, {}, options), { attack = 7, defense = 4 }, "attack", "A", "B")
  end
  local melee = { critical_defense = "melee" }
  t:equal({ dodged(S.BOW).A.weapons[1].dropped, dodged(S.BOW, melee).A.weapons[1].dropped, dodged(S.SWORD, melee).A.weapons[1].dropped },
    { true, false, true })
  local f = dodged(S.DART)
  t:equal({ S.story(f, "drop", "lands", "off_balance"), f.A.weapons[1].lies_at }, { { "lands" }, 1 })
end)

test("44. A mishap drops only the weapon that was used, or makes a strapped shield unready after a bash. A kick or bite always counts as unarmed", function(t)
  local f = S.act(S.duel(t, { weapons = { S.SWORD, S.over(S.FOIL, { off_hand = true }) } }), { attack = 18 }, "attack", "A", "B", "foil")
  t:equal({ f.A.main_hand, f.A.off_hand }, { "sword" })
  for weapon, totals in pairs({ kick = { attack = 18, balance = 7 }, bite = { attack = 18 } }) do
    f = S.act(S.duel(t), totals, "attack", "A", "B", weapon)
    t:equal({ f.A.main_hand, f.A.off_balance }, { "sword", true })
  end
  f = S.act(S.duel(t, { shield = S.SHIELD }), { attack = 18 }, "attack", "A", "B", "shield_bash")
  t:equal({ f.A.main_hand, f.A.off_hand, f.A.shield.unready, f.A.off_balance }, { "sword", "shield", true, false })
  t:equal(S.act(S.duel(t, { shield = S.BUCKLER }), { attack = 18 }, "attack", "A", "B", "shield_bash").A.shield.dropped, true)
end)

local CLAWED = { weapons = { S.over(S.SWORD, { name = "claw", natural = true }), S.SWORD }, dr = 9 }

test("45. A fighter who loses its balance must Do Nothing next turn, and is at -2 until the turn after. This is not stun, and does not stack", function(t)
  for _, totals in ipairs({ { attack = 18 }, { attack = 7, defense = 4 } }) do
    local f = S.act(S.duel(t, {}, CLAWED), totals, "attack", "B", "A")
    t:equal({ S.defense(f), f.B.stun }, { { dodge = 9, off_balance = -2 }, "none" })
    t:contains(f:refusal("all_out_defense", "B", "dodge"), "off balance")
    t:equal(S.defense(f:act("do_nothing", "B"):answer("B", { retreat = true })), { dodge = 9, off_balance = -2, retreat = 3 })
    t:equal(S.defense(f:act("evaluate", "B", "A", "forward")), { dodge = 9 })
  end
  local f = S.act(S.duel(t, {}, CLAWED), { attack = 18 }, "attack", "B", "A"):act("do_nothing", "B")
  t:equal(S.defense(S.act(f, { attack = 18 }, "attack", "B", "A")).off_balance, -2)
  f:pin("B", { maneuver = "concentrate" }):next_round()
  t:equal(S.story(f, "turn_lost", "concentrate"), { "turn_lost", "turn_lost" })
  t:equal(f:next_round():last("concentrate").unit, "B")
end)

test("46. After a mishap, the second blow of a Double is lost, unless the fighter still has its balance and another ready weapon", function(t)
  local function blows(a, totals, weapon)
    local f = S.act(S.duel(t, a), totals, "all_out_attack", "A", "B", weapon, "double")
    return lists.pluck(f:events("swing", "strike"), "weapon")
  end
  local two = { weapons = { S.SWORD, S.over(S.FOIL, { off_hand = true }) } }
  t:equal(blows({}, { attack = 18 }, "sword"), { "sword" })
  t:equal(blows({}, { attack = 7, defense = 3 }, "sword"), { "sword" })
  t:equal(blows(two, { attack = { 18, 16 } }, "sword"), { "sword", "foil" })
  t:equal(blows(two, { attack = 18, balance = 7 }, "kick"), { "kick" })
end)

local function fumbled(t, kind, b)
  return S.act(S.duel(t, {}, S.over({ answers = { defense = kind } }, b)), { attack = 7, defense = 18, damage = 2 }, "attack", "A", "B")
end

test("a fumbled parry drops the weapon; a fumbled block unreadies a strapped shield, and drops a buckler", function(t)
  local f = fumbled(t, "parry", { shield = S.SHIELD })
  t:equal({ f.B.weapons[1].dropped, f.B.shield.unready, f.B.posture }, { true, false, "standing" })
  f = fumbled(t, "block", { shield = S.SHIELD })
  t:equal({ f.B.main_hand, f.B.shield.unready, f.B.shield.dropped }, { "sword", true, false })
  f = fumbled(t, "block", { shield = S.BUCKLER })
  t:equal({ f.B.main_hand, f.B.shield.dropped }, { "sword", true })
end)

test("47. A fumbled bare-handed parry is just a failure", function(t)
  local f = fumbled(t, "hand_parry")
  t:equal({ f.B.hp, f.B.main_hand, f.B.off_balance, f.B.posture }, { 10, "sword", false, "standing" })
end)

test("48. After a fumbled defense, the attack is a normal hit. With Double Defense, the mishap comes first, and then the second defense is tried", function(t)
  t:equal(fumbled(t, "parry", { dr = 1 }).B.hp, 11)
  local f = S.duel(t, {}, { shield = S.SHIELD }):act("all_out_defense", "B", "double")
  S.act(f, { attack = 7, defense = { 18, 8 } }, "attack", "A", "B")
  t:equal({ S.parts(f, "defense_roll"), f.B.hp }, { { block = 9, shield = 2, posture = -3 }, 12 })
end)

test("49. An unready shield cannot block and gives no bonus until the fighter takes one Ready. Its penalty in close combat still applies", function(t)
  local f = fumbled(t, "block", { shield = S.SHIELD, dr = 9 }):act("do_nothing", "B"):answer("B", { defense = "dodge" })
  t:equal({ S.defense(f), S.asked(f, "defense").refusals.block }, { { dodge = 9 }, "no block: the shield is unready" })
  t:equal(S.attack(f, "attack", "B", "A", "bite").shield_in_close, -2)
  t:equal(S.defense(f:act("ready", "B", "shield", "leave"), "none"), { block = 9, shield = 2 })
end)

test("50. A fighter who fumbles a dodge falls and drops what it holds, but is not stunned", function(t)
  local f = fumbled(t, "dodge")
  t:equal({ f.B.posture, f.B.weapons[1].dropped, f.B.stun, f.B.hp }, { "lying", true, "none", 10 })
end)
