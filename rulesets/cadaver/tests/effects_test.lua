local S = require("support")
local clash, wound = S.clash, S.wound

local function blade(effects) return { weapons = { { name = "blade", kind = "melee", attribute = "body", damage = "2d6", effects = effects } } } end

local function art(timing, effects, more)
  local sheet = { name = "own", timing = timing, effects = effects }
  for key, value in pairs(more or {}) do sheet[key] = value end
  return { arts = { sheet }, answers = { use_auto = true } }
end

test("an effect reads the same in either language, any width and any order", function(t)
  for _, written in ipairs({
    { "hit +2", "damage +1d6" }, "Hit+2, DAMAGE 1D6", "+2 to hit and +1d6 damage", "命中＋２、ダメージ＋１Ｄ６", { "命中判定+2 ダメージ+1d6点" },
    "命中+2D6／ダメージを1D6増やす", "命中ダイス＋２個、ダメージに+1D6する", "hit +2 dice, damage +1d6",
  }) do
    t:equal(S.duel(t, blade(written)).A.weapons[1].effects, { ["gives.hit"] = 2, ["gives.damage"] = "1d6" })
  end
  t:equal(S.duel(t, blade("防御ー１、防御力+2")).A.weapons[1].effects, { ["gives.defense"] = -1, ["gives.armor"] = 2 })
end)

test("what cannot be read is refused, and never read in part", function(t)
  for written, wanted in pairs({
    hit = "needs an amount", ["hit +1d8"] = "a whole number", ["軽減-3"] = "from 1 to", ["heal -3"] = "heals nothing",
    ["命中+1、3ターン後"] = "unknown effect", ["ダメージを2点減らす"] = "unknown effect", ["ダメージ×2"] = "choose from",
    ["命中+1、0ターン"] = "from 1 to", ["damge +2"] = 'did you mean "damage"', ["area +2"] = "unknown effect",
    ["hit +2 against minions"] = "unknown effect", ["hit +1, hit +1"] = "twice", ["damage +1 2"] = "unknown effect",
    ["hit +2, always, this round"] = "twice how long", ["pierce -2"] = "from 1 to", ["ダメージ+1ダイス"] = "unknown effect",
    ["LPを2回復"] = "unknown effect", ["HP+5"] = "unknown effect", ["HPを2ダメージ"] = "unknown effect", ["D6命中"] = "unknown effect",
    ["回復2、3ターンの間"] = "heal once", ["白兵攻撃力+2"] = "unknown effect", ["反射+1"] = "unknown effect",
    ["hit +1 for 2 turns"] = "unknown effect", ["命中+1、2ターンに1回"] = "unknown effect",
  }) do
    t:fails(function() S.duel(t, blade(written)) end, wanted)
  end
end)

test("a weapon's effects on an attack are its own, and its defense is there while it is equipped", function(t)
  local sheet = blade("hit +2, damage +1d6, pierce 2, defense -1")
  table.insert(sheet.weapons, S.GUN)
  local f = S.duel(t, sheet, { defense = { body = 3 } })
  clash(f, { 6, 1 }, { 4, 0 }, { damage = { 1, 2, 3 } }):act("attack", "A", "B", "blade")
  t:equal(f.B.hp, 20 - (6 - 1))
  clash(f, { 3, 1 }, { 2, 0 }, { damage = { 1, 1 } }):act("attack", "A", "B", "gun")
  t:equal(f.B.hp, 13)
  clash(f, { 4, 0 }, { 3, 0 }):act("attack", "B", "A")
end)

test("a minor art costs HP and helps this turn's attack, but not a counter or the next turn", function(t)
  local f = S.duel(t, art("minor", "damage +1d6", { cost = 3 })):act("prepare", "A", "own")
  t:equal({ f.A.hp, wound(f, "A", "B", { 1, 1, 4 }).B.hp }, { 17, 14 })
  clash(f, { 4, 0 }, { 4, 1 }, { damage = { 1, 1 } }):act("attack", "B", "A")
  t:equal({ f.B.hp, wound(f, "A", "B", { 1, 1 }).B.hp }, { 12, 10 })
end)

test("an effect for the round helps a counter, and ends with the round", function(t)
  local f = S.duel(t, art("minor", "damage +2, for the round")):act("prepare", "A", "own")
  t:equal(clash(f, { 4, 0 }, { 4, 1 }, { damage = { 1, 1 } }):act("attack", "B", "A").B.hp, 16)
  t:equal(wound(f:next_round(), "A", "B", { 1, 1 }).B.hp, 14)
end)

test("an effect on use waits for one attack", function(t)
  local f = S.duel(t, art("minor", "armor +3, on use")):act("prepare", "A", "own"):next_round()
  t:equal({ wound(f, "B", "A", { 2, 2 }).A.hp, wound(f, "B", "A", { 2, 2 }).A.hp }, { 19, 15 })
end)

test("a major art that improves an attack makes the attack", function(t)
  local f = S.trio(t, art("major", "area, damage +2", { aim = "foe" }))
  clash(f, { 4, 1 }, { 8, 0 }, { damage = { 1, 2 } }):answer("A", { weapon = "blade" }):act("art", "A", "own", "B")
  t:equal({ f.B.hp, f.C.hp }, { 15, 15 })
end)

test("an art on an ally or a foe gives its effects to that unit", function(t)
  local f = S.trio(t, art("major", "defense -2", { aim = "foe" }), art("major", "heal 1d6+2, armor +1", { aim = "ally" }))
  f:act("art", "A", "own", "C")
  t:equal(clash(f, { 4, 1 }, { 2, 0 }, { damage = { 5, 5 } }):act("attack", "A", "C").C.hp, 10)
  t:equal(f:force({ healing = { 3 } }):act("art", "B", "own", "C").C.hp, 15)
  t:equal(clash(f, { 4, 1 }, { 3, 0 }, { damage = { 1, 1 } }):act("attack", "A", "C").C.hp, 14)
end)

test("an auto art is offered only when its effects can help", function(t)
  local f = S.duel(t, art("auto", "armor +3", { cost = 1 }))
  t:equal({ wound(f, "A", "B", { 2, 2 }).A.hp, wound(f, "B", "A", { 2, 3 }).A.hp }, { 20, 20 - 1 - 2 })
  f:pin("A", { use_auto = false })
  t:equal(wound(f, "B", "A", { 2, 3 }).A.hp, 12)
  t:fails(function() S.duel(t, art("auto", "hit +2", { trigger = "damage" })) end, "too late")
end)

test("a trait or an art that is always on needs no use", function(t)
  for _, sheet in ipairs({ art("always", "hit +1, heal 2"), { traits = { "Night Eyes", { name = "own", effects = "hit +1, heal 2" } } } }) do
    local f = clash(S.duel(t, sheet), { 5, 0 }, { 4, 0 }):act("attack", "A", "B")
    f.A.hp = 10
    t:equal(f:next_round().A.hp, 12)
  end
end)

test("tactics use an art that is worth its cost, and not one that is dear or does harm", function(t)
  for written, wanted in pairs({ ["damage +1d6"] = 1, ["damage +1"] = 0, ["hit -2"] = 0, ["heal 2d6"] = 0 }) do
    local a = S.mech("A", "red", art("minor", written, { cost = 3 }))
    a.reflex, a.answers = 5, {}
    local f = t:fight(S.encounter({ a, S.mech("B", "blue") }), { seed = 1 }):start():next_turn()
    t:equal(#f:events("art"), wanted, written)
  end
end)

test("a check can roll a skill, and a skill with the name of a stat is that stat", function(t)
  local f = S.duel(t, { skills = { ["忍び"] = 2, ["絆ダイス"] = 3 } })
  t:equal(f:force({ check = { 5, 6 } }):act("check", "A", "忍び"):last("check").score, 2)
  t:equal(f.A.bond, 3)
  t:fails(function() f:act("check", "B", "忍び") end, "B has no 忍び")
end)

test("tactics count effects in their guesses, and an art in force is shown", function(t)
  local f = S.duel(t, blade("damage +1d6, pierce 2"), art("minor", "armor +1")):act("prepare", "B", "own")
  f.B.defense.body = 3
  local plan = { attacker = f.A, weapon = f.A.weapons[1], target = f.B }
  t:equal({ f:rule("estimate.damage", plan), f:rule("estimate.worst_damage", plan) }, { 7 + 3.5 - 2, 12 + 6 - 2 })
  t:equal({ #f:status("A").conditions, #f:status("B").conditions }, { 0, 1 })
end)

test("tactics that choose a stat to check may choose a skill", function(t)
  local f = S.duel(t, { skills = { Lore = 5 } })
  t:equal(f:force({ check = S.faces(5, 1) }):act("check", "A"):last("check").score, 1)
end)

test("damage taken is changed after defense, whichever way it is written", function(t)
  for _, written in ipairs({ "被ダメージ-3", "ダメージ軽減3" }) do
    local f = S.duel(t, {}, { defense = { body = 1 }, traits = { { name = "own", effects = written } } })
    local plan = { attacker = f.A, weapon = f.A.weapons[1], target = f.B }
    t:equal({ f:rule("estimate.damage", plan), f:rule("estimate.worst_damage", plan) }, { 7 - 4, 12 - 4 })
    t:equal(wound(f, "A", "B", { 3, 3 }).B.hp, 20 - (6 - 1 - 3))
  end
end)

test("an art is refused if it is unclear whom it is for, and is not paid for twice", function(t)
  t:fails(function() S.duel(t, art("major", "damage +2, armor -2", { aim = "foe" })) end, "its user or the foe")
  t:fails(function() S.duel(t, art("minor", "damage +2d6", { aim = "foe" })) end, "only a major art")
  local f = S.duel(t, art("minor", "damage +2, for the fight")):act("prepare", "A", "own")
  t:fails(function() f:act("prepare", "A", "own") end, "already in force")
end)

test("healing and a duration read in their everyday wordings", function(t)
  for _, written in ipairs({ "HPを2D6回復", "ＨＰ２Ｄ６回復", "HPを2D6点回復する", "HPが2D6回復", "heal 2d6 HP", "restore 2d6 HP", "2D6HP回復" }) do
    t:equal(S.duel(t, blade(written)).A.weapons[1].effects, { ["gives.healing"] = "2d6" }, written)
  end
  for _, written in ipairs({ "3ターンの間、命中+1", "命中+1（３ターン）", "3ラウンドの間命中+1", "hit +1 for 3 rounds", "+1 die to hit, 3 rounds" }) do
    t:equal(S.duel(t, blade(written)).A.weapons[1].effects, { ["gives.hit"] = 1, ["lasts.rounds"] = 3 }, written)
  end
end)

test("an effect for some rounds counts the round of its use as the first", function(t)
  local f = S.duel(t, art("minor", "damage +2 for 2 rounds")):start():act("prepare", "A", "own")
  local dealt = {}
  for round = 1, 3 do
    dealt[round] = wound(f, "A", "B", { 1, 1 }):last("damage").dealt
    f:next_round()
  end
  t:equal(dealt, { 4, 4, 2 })
end)

test("a bonus to a stat adds to its attacks, defenses and checks, and to no other stat's", function(t)
  local f = S.duel(t, { traits = { { name = "own", effects = "白兵+1" } } }, { traits = { { name = "own", effects = "射撃+2" } } })
  clash(f, { 4 + 1, 0 }, { 4, 0 }):act("attack", "A", "B", "blade")
  clash(f, { 4, 0 }, { 4 + 1, 0 }):act("attack", "B", "A", "blade")
  clash(f:next_round(), { 3, 0 }, { 3 + 2, 0 }):act("attack", "A", "B", "gun")
  clash(f, { 3 + 2, 0 }, { 3, 0 }):act("attack", "B", "A", "gun")
  t:equal(f:force({ check = S.faces(4 + 1, 2) }):act("check", "A", "melee"):last("check").score, 2)
end)

test("an auto art that adds to a stat is offered only in a clash over it, on either side", function(t)
  local f = S.duel(t, art("auto", "melee +2", { cost = 1 }))
  t:equal(clash(f, { 3, 0 }, { 3, 0 }):act("attack", "B", "A", "gun").A.hp, 20)
  t:equal(clash(f:next_round(), { 4, 0 }, { 4 + 2, 0 }):act("attack", "B", "A", "blade").A.hp, 19)
  t:equal(clash(f, { 4 + 2, 0 }, { 4, 0 }):act("attack", "A", "B", "blade").A.hp, 18)
  f = S.trio(t, {}, art("auto", "melee +2", { aim = "ally" }))
  t:equal(#clash(f, { 4, 0 }, { 4 + 2, 0 }):act("attack", "A", "C", "blade"):events("auto_art"), 1)
end)

test("a bonus to a stat for one attack waits for a clash over that stat", function(t)
  local f = S.duel(t, art("minor", "shooting +1, on use")):act("prepare", "A", "own")
  clash(f, { 4, 0 }, { 4, 0 }):act("attack", "A", "B", "blade")
  clash(f, { 3, 0 }, { 3 + 1, 0 }):act("attack", "B", "A", "gun")
  t:equal(#f:status("A").conditions, 0)
end)

test("tactics weigh a bonus to a stat for the weapons that use it", function(t)
  local plain, helped = S.duel(t), S.duel(t, { traits = { { name = "own", effects = "shooting +2" } } })
  local function worth(f, at) return f:rule("estimate.attack_worth", { attacker = f.A, weapon = f.A.weapons[at], target = f.B }) end
  t:equal({ worth(helped, 1) == worth(plain, 1), worth(helped, 2) > worth(plain, 2) }, { true, true })
  for written, wanted in pairs({ ["melee +2"] = 1, ["melee -2"] = 0 }) do
    local a = S.mech("A", "red", art("minor", written, { cost = 3 }))
    a.reflex, a.answers = 5, {}
    t:equal(#t:fight(S.encounter({ a, S.mech("B", "blue") }), { seed = 1 }):start():next_turn():events("art"), wanted, written)
  end
end)

--- The parts of a damage event, as "name value".
local function parts(event)
  local worded = {}
  for at, part in ipairs(event.damage.parts) do worded[at] = part.name .. " " .. part.value end
  return worded
end

test("the log names the item behind each part of the damage and of the defense", function(t)
  local a = { traits = { { name = "Fury", effects = "damage +1d6" }, { name = "Drill", effects = "pierce 9" } } }
  local b = { defense = { body = 3 }, traits = { { name = "Hide", effects = "armor +2" } } }
  t:equal(parts(wound(S.duel(t, a, b), "A", "B", { 1, 2, 6 }):last("damage")), { "weapon_damage 3", "Fury 6", "armor -3", "Hide -2", "Drill 5" })
  t:equal(parts(wound(S.duel(t, blade("piercing"), b), "A", "B", { 4, 4 }):last("damage")), { "weapon_damage 8", "armor -3", "Hide -2", "piercing 3" })
end)

test("the log shows no defense that a house rule has taken away", function(t)
  local b = S.mech("B", "blue", { defense = { body = 3 }, traits = { { name = "Hide", effects = "armor +2" } } })
  local f = t:fight(S.encounter({ S.mech("A", "red"), b }), { house = { "grim-criticals" } })
  clash(f, { 4, 3 }, { 4, 0 }, { damage = { 4, 4 }, ["critical.table"] = { 6, 6 } }):act("attack", "A", "B", "blade")
  t:equal(parts(f:last("damage")), { "weapon_damage 8" })
end)

test("an area attack rolls an effect's dice once, and says so for the later targets", function(t)
  local f = S.trio(t, { weapons = { S.SCYTHE }, traits = { { name = "Fury", effects = "damage +1d6" } } })
  clash(f, { 4, 1 }, { 8, 0 }, { damage = { 1, 2, 6 } }):act("attack", "A", "B")
  t:equal({ parts(f:events("damage")[1]), parts(f:events("damage")[2]) }, { { "weapon_damage 3", "Fury 6" }, { "boosted_damage 9" } })
end)

test("an art that adds damage is not offered once an area attack has rolled its damage", function(t)
  local sheet = art("auto", "damage +2", { cost = 3 })
  sheet.weapons = { S.SCYTHE }
  local f = S.trio(t, sheet):answer("A", { use_auto = false })
  clash(f, { 4, 1 }, { 8, 0 }, { damage = { 1, 2 } }):act("attack", "A", "B")
  t:equal({ #f:asked("use_auto"), f.A.hp }, { 1, 20 })
end)

test("an option's earlier Japanese is still read", function(t)
  for _, written in ipairs({ "同値", "互角" }) do
    local f = S.duel(t, { player = true }, {}, { ["PC優先"] = written })
    t:equal(f:rule("order.players_on_tie", f.A), 1)
  end
  for _, written in ipairs({ "エネミーへの補正", "エネミーの補正下限" }) do
    local f = S.fight(t, { S.mech("A", "red"), S.minion("M", "blue") }, { [written] = "なし", ["絆ダイス"] = "防御力" })
    f.M.focus = 1
    t:equal(f:force({ attack = S.faces(4, 2) }):act("attack", "A", "M"):last("defense_score").score, 2)
  end
end)
