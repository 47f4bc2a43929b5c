local S = require("support")

local function sword(effects) return { weapons = { S.over(S.SWORD, { effects = effects }) } } end
local function trait(effects, cost) return { traits = { { name = "own", effects = effects, fp_cost = cost } } } end
local function hit(f, faces) return S.act(f, { attack = 7, defense = 16, damage = faces }, "attack", "A", "B") end

test("a weapon adds to hit and to damage, and pierces DR", function(t)
  local f = hit(S.duel(t, sword("hit +2, damage +1d, pierce 2"), { dr = 3 }), { 2, 3 })
  t:equal({ S.levels(f, "attack_roll"), f.B.hp }, { { 16 }, 12 - (5 - 1) })
end)

test("DR from an effect is divided by an armor divisor", function(t)
  local armor = { armor = { { name = "own", dr = 2, effects = "防護点+2" } } }
  t:equal(hit(S.duel(t, { weapons = { S.over(S.SWORD, { divisor = 2 }) } }, armor), { 5 }).B.hp, 12 - (5 - 2))
end)

test("a bonus to one defense leaves the others alone", function(t)
  for written, wanted in pairs({ ["dodge +2"] = 11, ["parry +2"] = 9, ["能動防御-1"] = 8 }) do
    t:equal(S.levels(hit(S.duel(t, {}, trait(written)), { 1 }), "defense_roll"), { wanted }, written)
  end
end)

test("a trait with a cost is asked for at each attack, and lasts for that attack", function(t)
  local f = S.duel(t, trait("hit +1", 2))
  S.act(f:answer("A", { use_effects = true }), { attack = 16 }, "attack", "A", "B")
  S.act(f:answer("A", { use_effects = false }), { attack = 16 }, "attack", "A", "B")
  t:equal({ S.levels(f, "attack_roll"), f.A.fp }, { { 15, 14 }, 10 })
end)

test("tactics keep half of the FP", function(t)
  local f = S.duel(t, trait("hit +1", 3))
  for _ = 1, 3 do S.act(f, { attack = 16 }, "attack", "A", "B") end
  t:equal({ S.levels(f, "attack_roll"), f.A.fp }, { { 15, 15, 14 }, 6 })
end)

test("a weapon's effect for the turn begins with its attack, and ends at its user's next turn", function(t)
  local f = S.duel(t, sword("defense -2, for the turn"))
  S.act(f, S.STOPPED, "attack", "B", "A")
  S.act(f, S.MISSES, "attack", "A", "B")
  S.act(f, S.STOPPED, "attack", "B", "A")
  S.act(f:act("do_nothing", "A"), S.STOPPED, "attack", "B", "A")
  t:equal(S.levels(f, "defense_roll"), { 9, 7, 9 })
end)

test("healing that is always on comes as each turn begins, up to full HP", function(t)
  local f = S.duel(t, trait("heal 2"))
  f.A.hp = 9
  t:equal({ f:next_round().A.hp, f:next_round().A.hp }, { 11, 12 })
end)

test("damage may be written in Japanese", function(t)
  -- At ST 12, thrust is 1d-1 and swing is 1d+2. Cutting wounds by half as much again, and impaling by twice.
  for written, injury in pairs({ ["振り＋１ 切り"] = 6, ["突き+2刺し"] = 4, ["swing cr"] = 3 }) do
    local f = hit(S.duel(t, { weapons = { { name = "own", skill = 14, damage = written } } }), { 1 })
    t:equal(f.B.hp, 12 - injury, written)
  end
end)

test("a check or a contest can roll a skill, and a skill that the rules use takes effect", function(t)
  local f = S.duel(t, { skills = { Stealth = 14, ["空手"] = 15 } }, { skills = { Observation = 11 } })
  S.act(f, { check = 10 }, "check", "A", "stealth")
  S.act(f, { contest = 10, resist = 10 }, "contest", "A", "Stealth", "B", "Observation")
  t:equal({ S.levels(f, "check_roll"), f.A.karate }, { { 14, 14, 11 }, 15 })
end)

test("a weapon that heals does so when it injures, and an effect in force is shown", function(t)
  local f = S.duel(t, sword("heal 2, damage +1, for the turn"))
  f.A.hp = 8
  local before = #f:status("A").conditions
  t:equal({ hit(f, { 1 }).A.hp, #f:status("A").conditions - before }, { 10, 1 })
end)

test("a unit's skills are among the answers to what it rolls against", function(t)
  local f = S.duel(t, { skills = { Stealth = 14 } }):answer("A", { stat = "Stealth" })
  t:equal(S.levels(S.act(f, { check = 10 }, "check", "A"), "check_roll"), { 14 })
end)

test("a shield's effect adds to Block", function(t)
  local b = { shield = { skill = 12, db = 1, effects = "止め+2" }, answers = { defense = "block" } }
  t:equal(S.levels(hit(S.duel(t, {}, b), { 1 }), "defense_roll"), { 12 / 2 + 3 + 1 + 2 })
end)

test("a contest asks what to roll against, if the command does not say", function(t)
  local f = S.duel(t, { skills = { Stealth = 14 } }):answer("A", { stat = "Stealth", opposing_stat = "per" })
  t:equal(S.levels(S.act(f, { contest = 10, resist = 10 }, "contest", "A"), "check_roll"), { 14, 12 })
end)

test("armor that would weaken its wearer's blows is refused", function(t)
  t:fails(function() S.duel(t, { armor = { { name = "own", dr = 1, effects = "damage -2" } } }) end, "to lower the damage taken")
end)

test("healing and a duration read in their everyday wordings", function(t)
  for _, written in ipairs({ "HPを2D回復", "HP2D回復", "heal 2d HP" }) do
    local f = S.duel(t, trait(written))
    f.A.hp = 1
    t:equal(f:force({ healing = { 2, 3 } }):next_round().A.hp, 1 + 5, written)
  end
  for _, written in ipairs({ "3ターンの間、命中+1", "命中+1、3秒間", "hit +1 for 3 turns", "hit +1 for 3 rounds" }) do
    t:equal(S.duel(t, trait(written)).A.traits[1].effects, { ["gives.hit"] = 1, ["lasts.turns"] = 3 }, written)
  end
  t:fails(function() S.duel(t, trait("heal 2 for 3 turns")) end, "heal once")
end)

test("an effect for some turns is paid for once, and ends as that many more turns have begun", function(t)
  local a = S.over(trait("hit +1 for 2 turns", 2), { answers = { maneuver = "attack" } })
  local f = S.duel(t, a):answer("A", { use_effects = true }):pin("A", { use_effects = false })
  for _ = 1, 3 do S.roll(f, S.MISSES):next_round() end
  t:equal({ S.levels(f, "attack_roll"), f.A.fp }, { { 15, 15, 14 }, 10 })
end)

test("a bonus to melee or to shooting is for those attacks alone, and is not offered for the others", function(t)
  local function level(weapon, written)
    local f = S.duel(t, S.over(trait(written, 1), { weapons = { weapon }, answers = { use_effects = true } }))
    return { S.levels(S.act(f, S.MISSES, "attack", "A", "B"), "attack_roll")[1], f.A.fp }
  end
  t:equal({ level(S.SWORD, "白兵+1"), level(S.SWORD, "射撃+1") }, { { 15, 11 }, { 14, 12 } })
  t:equal({ level(S.BOW, "白兵+1"), level(S.BOW, "射撃+1") }, { { 14, 12 }, { 15, 11 } })
end)

test("tactics count hit and damage when they choose an attack", function(t)
  local function choice(effects)
    local claw = { name = "claw", natural = true, skill = 12, damage = "1d+1 cr", reach = "1" }
    local horn = S.over(claw, { name = "horn", damage = "1d cr", effects = effects })
    local f = S.duel(t, { weapons = {}, innate = { claw, horn }, answers = { maneuver = "attack" } })
    return S.roll(f, S.MISSES):next_round():last("strike").weapon
  end
  -- The claw is worth 160/216 * 4.5 = 3.33. The horn is worth 160/216 * 3.5 = 2.59, or 160/216 * 5.5 = 4.07 with
  -- damage +2, or 206/216 * 3.5 = 3.34 with hit +3, but only 196/216 * 3.5 = 3.18 with hit +2.
  t:equal({ choice(), choice("damage +2"), choice("hit +3"), choice("hit +2") }, { "claw", "horn", "horn", "claw" })
  t:equal({ choice("melee +3"), choice("shooting +3") }, { "horn", "claw" })
end)

test("tactics keep a weapon that gets through DR only by its effect", function(t)
  local function chore(effects)
    local club = S.over(S.SWORD, { name = "club", damage = "3d" })
    local f = S.duel(t, { weapons = { S.over(S.SWORD, { effects = effects }), club } }, { dr = 8 })
    return f:rule("estimate.chore", f.A) ~= nil
  end
  t:equal({ chore(), chore("damage +2d") }, { true, false })
end)
