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
    ["命中+1、3ターン"] = "choose from", ["ダメージを2点減らす"] = "unknown effect", ["ダメージ×2"] = "choose from",
    ["命中+1、11ターン"] = "choose from", ["damge +2"] = 'did you mean "damage"', ["area +2"] = "unknown effect",
    ["hit +2 against minions"] = "unknown effect", ["hit +1, hit +1"] = "twice", ["damage +1 2"] = "unknown effect",
    ["hit +2, always, this round"] = "twice how long", ["pierce -2"] = "from 1 to", ["ダメージ+1ダイス"] = "unknown effect",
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
