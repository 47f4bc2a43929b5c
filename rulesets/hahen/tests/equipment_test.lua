local S = require("support")

local function armed(base, changes) return { weapons = { S.over({ base = base, skill = 14 }, changes) } } end

--- A listed weapon as a row of the book's table.
local function row(weapon)
  local cells = { weapon.damage, weapon.type, weapon.reach or table.concat(weapon.range_st, "/") }
  if weapon.thrust_damage then table.insert(cells, table.concat({ "or", weapon.thrust_damage, weapon.thrust_type, weapon.thrust_reach }, " ")) end
  table.insert(cells, weapon.reach and weapon.parry .. (weapon.fencing and "F" or "")
    or table.concat({ weapon.acc, weapon.thrown and "T" or weapon.reload, weapon.bulk }, " "))
  return table.concat(cells, " ") .. " ST" .. weapon.st .. (weapon.hands == 2 and "t " or " ") .. weapon.weight
end

test("the listed weapons have the book's numbers", function(t)
  for base, wanted in pairs({
    dagger = "thr-1 imp C -1 ST5 0.25", large_knife = "sw-2 cut C,1 or thr imp C -1 ST6 1", shortsword = "sw cut 1 or thr imp 1 0 ST8 2",
    broadsword = "sw+1 cut 1 or thr+1 cr 1 0 ST10 3", thrusting_broadsword = "sw+1 cut 1 or thr+2 imp 1 0 ST10 3",
    greatsword = "sw+3 cut 1-2 or thr+2 cr 2 0 ST12t 7", rapier = "thr+1 imp 1-2 0F ST9 2.75", saber = "sw-1 cut 1 or thr+1 imp 1 0F ST8 2",
    smallsword = "thr+1 imp 1 0F ST5 1.5", hatchet = "sw cut 1 0 ST8 2", axe = "sw+2 cut 1 0 ST11 4", great_axe = "sw+3 cut 1-2 0 ST12t 8",
    mace = "sw+3 cr 1 0 ST12 5", morningstar = "sw+3 cr 1 0 ST12 6", spear = "thr+2 imp 1 0 ST9 4", two_handed_spear = "thr+3 imp 1-2 0 ST9t 4",
    quarterstaff = "sw+2 cr 1-2 or thr+2 cr 1-2 2 ST7t 4",
    short_bow = "thr imp 10/15 1 2 -6 ST7t 2", regular_bow = "thr+1 imp 15/20 2 2 -7 ST10t 2", longbow = "thr+2 imp 15/20 3 2 -8 ST11t 3",
    crossbow = "thr+4 imp 20/25 4 4 -6 ST7t 6", sling = "sw pi 6/10 0 2 -4 ST6 0.5", javelin = "thr+1 imp 1.5/2.5 3 T -4 ST6 2",
    thrown_large_knife = "thr imp 0.8/1.5 0 T -2 ST6 1",
  }) do
    t:equal(row(S.duel(t, armed(base)).A.weapons[1]), wanted, base)
  end
end)

test("so do the shields and armor", function(t)
  for base, wanted in pairs({
    light_shield = { 1, 2 }, small_shield = { 1, 8 }, medium_shield = { 2, 15 }, large_shield = { 3, 25 },
    light_buckler = { 1, 2 }, small_buckler = { 1, 8 }, medium_buckler = { 2, 15 }, light_cloak = { 1, 2 }, heavy_cloak = { 2, 5 },
  }) do
    local shield = S.duel(t, { shield = { base = base, skill = 10 } }).A.shield
    t:equal({ shield.db, shield.weight, shield.strapped }, { wanted[1], wanted[2], base:match("shield") ~= nil }, base)
  end
  for base, wanted in pairs({
    cloth_armor = { 1, 6 }, leather_jacket = { 1, 4 }, leather_armor = { 2, 10 }, mail_shirt = { 4, 16 }, mail_hauberk = { 4, 25 },
    scale_armor = { 4, 35 }, lorica_segmentata = { 5, 26 }, steel_breastplate = { 5, 18 }, steel_corselet = { 6, 35 }, heavy_steel_corselet = { 7, 45 },
  }) do
    local armor = S.duel(t, { armor = { base } }).A.armor[1]
    t:equal({ armor.dr, armor.weight }, wanted, base)
  end
end)

test("each way of using a weapon has its own damage and reach", function(t)
  local function injury(mode) return 12 - S.act(S.duel(t, armed("shortsword")), S.over(S.LANDS, { damage = 2 }), "attack", "A", "B", mode).B.hp end
  t:equal({ injury("swing"), injury("thrust") }, { 6, 2 })
  t:contains(S.duel(t, armed("greatsword")):refusal("attack", "A", "B", "thrust"), "too near")
  t:contains(S.duel(t, armed("mace")):refusal("attack", "A", "B", "thrust"), "cannot thrust")
end)

test("an unbalanced weapon cannot parry in a turn in which it attacked", function(t)
  for _, base in ipairs({ "axe", "great_axe", "mace", "morningstar" }) do
    local f = S.duel(t, {}, S.over(armed(base), { st = 18, answers = { defense = "parry" } }))
    t:equal(S.defense(f).parry, 10)
    t:equal(S.defense(S.act(f, S.MISSES, "attack", "B", "A")).parry, nil)
    t:equal(S.defense(f:act("do_nothing", "B")).parry, 10)
  end
end)

test("a heavy weapon is unready after an attack, below one and a half times its ST", function(t)
  local f = S.duel(t, S.over(armed("great_axe"), { st = 17 }))
  t:contains(f:refusal("all_out_attack", "A", "B", "double"), "cannot strike twice")
  t:contains(S.act(f, S.MISSES, "attack", "A", "B"):refusal("attack", "A", "B"), "not ready")
  t:equal(f:act("ready", "A", "great_axe"):refusal("attack", "A", "B"), nil)
  t:equal(S.act(S.duel(t, S.over(armed("great_axe"), { st = 18 })), S.MISSES, "attack", "A", "B"):refusal("attack", "A", "B"), nil)
end)

test("a starred reach takes a Ready to change", function(t)
  local f = S.duel(t, armed("two_handed_spear"), { position = 2 })
  t:equal(f:refusal("attack", "A", "B"), nil)
  t:contains(f:act("move", "B", 1):refusal("attack", "A", "B"), "too near")
  t:equal(f:act("ready", "A", "two_handed_spear"):refusal("attack", "A", "B"), nil)
  t:contains(f:act("concentrate", "B", "back"):refusal("attack", "A", "B"), "reaches 1")
  t:contains(S.duel(t, armed("rapier")):refusal("ready", "A", "rapier", "change_reach"), "no change of grip")
end)

test("a flail is parried at -4 and blocked at -2, and never by a fencing weapon", function(t)
  local function against(kind, b)
    local f = S.duel(t, armed("morningstar"), S.over({ shield = S.SHIELD, dr = 9, answers = { defense = kind } }, b))
    return S.defense(f).flail or S.asked(f, "defense").refusals[kind] or 0
  end
  t:equal({ against("parry"), against("block"), against("dodge") }, { -4, -2, 0 })
  t:equal(against("parry", { weapons = { S.FOIL } }), "no parry: a fencing weapon cannot parry a flail")
  t:equal(S.defense(S.duel(t, {}, S.over(armed("morningstar"), { answers = { defense = "parry" } }))), { parry = 10 })
end)

test("a large shield is -2 to melee attacks while it is held", function(t)
  local f = S.duel(t, { weapons = { S.SWORD, S.DART }, shield = { base = "large_shield", skill = 12 } })
  t:equal(S.attack(f, "attack", "A", "B").bulky, -2)
  t:equal(S.attack(f:act("ready", "A", "dart"), "attack", "A", "B").bulky, nil)
  t:equal(S.attack(f:act("ready", "A", "large_shield", "stow"), "attack", "A", "B", "bite").bulky, nil)
end)

test("a shield bashes for thrust, at its own skill, but a cloak does not", function(t)
  local f = S.act(S.duel(t, { shield = S.SHIELD }), S.over(S.LANDS, { damage = 4 }), "attack", "A", "B", "shield_bash")
  t:equal({ S.parts(f, "attack_roll"), f.B.hp }, { { shield_skill = 12 }, 9 })
  t:contains(S.duel(t, { shield = { base = "light_cloak", skill = 12 } }):refusal("attack", "A", "B", "shield_bash"), "no shield ready")
end)

test("a Ready draws a weapon into either hand, and what was there falls", function(t)
  local a = { weapons = { S.SWORD, S.FOIL, S.BOW } }
  t:contains(S.duel(t, a):refusal("attack", "A", "B", "foil"), "not ready")
  local f = S.duel(t, a):act("ready", "A", "foil")
  t:equal({ f.A.main_hand, f.A.weapons[1].dropped }, { "foil", true })
  f = S.duel(t, a):act("ready", "A", "foil", "off")
  t:equal(S.attack(f, "attack", "A", "B", "foil"), { skill = 14, off_hand = -4 })
  t:equal(lists.pluck(f:act("ready", "A", "bow").A.weapons, "dropped"), { true, true, false })
  f = S.duel(t, a):act("ready", "A", "sword", "stow"):act("ready", "A", "bow")
  t:equal(lists.pluck(f.A.weapons, "dropped"), { false, false, false })
end)

test("a two-handed weapon and a shield cannot be used together", function(t)
  t:contains(S.duel(t, { weapons = { S.SWORD, S.BOW }, shield = S.SHIELD }):refusal("ready", "A", "bow"), "needs both hands")
  t:equal(S.defense(S.duel(t, {}, { weapons = { S.BOW }, shield = S.SHIELD })), { dodge = 9 })
end)

test("a weapon may be one that cannot parry", function(t)
  local f = S.duel(t, {}, { weapons = { S.over(S.SWORD, { effects = { "no_parry" } }) }, shield = S.SHIELD })
  S.defense(f)
  t:equal(S.asked(f, "defense").refusals.parry, "no parry: the sword cannot parry")
end)

test("a listed melee weapon that is given a range keeps its reach", function(t)
  local f = S.duel(t, armed("spear", { thrown = true, range_st = { 1, 1.5 } }))
  t:equal({ f:refusal("attack", "A", "B", "thrust"), f:refusal("attack", "A", "B", "throw") }, {})
end)
