local S = require("support")

--- The injury that A's weapon deals to B, who does not defend and has HP to spare.
local function injury(t, weapon, faces, b, a, ...)
  local f = S.duel(t, S.over({ weapons = { S.over(S.SWORD, weapon) } }, a), S.over({ hp = 999, answers = { defense = "none" } }, b))
  return 999 - S.act(f, { attack = 7, damage = faces }, "attack", "A", "B", ...).B.hp
end

test("thrust and swing follow ST", function(t)
  local f = S.duel(t)
  local wanted = [[
    1d-6 1d-5  1d-6 1d-5  1d-5 1d-4  1d-5 1d-4  1d-4 1d-3  1d-4 1d-3  1d-3 1d-2  1d-3 1d-2  1d-2 1d-1  1d-2 1d
    1d-1 1d+1  1d-1 1d+2  1d 2d-1  1d 2d  1d+1 2d+1  1d+1 2d+2  1d+2 3d-1  1d+2 3d  2d-1 3d+1  2d-1 3d+2
    2d 4d-1  2d 4d  2d+1 4d+1  2d+1 4d+2  2d+2 5d-1  2d+2 5d  3d-1 5d+1  3d-1 5d+1  3d 5d+2  3d 5d+2
    3d+1 6d-1  3d+1 6d-1  3d+2 6d  3d+2 6d  4d-1 6d+1  4d-1 6d+1  4d 6d+2  4d 6d+2  4d+1 7d-1  4d+1 7d-1]]
  local st = 0
  for thrust, swing in wanted:gmatch("(%S+) (%S+)") do
    st = st + 1
    local function dice(basic) return f:rule("damage.basic", { unit = f.A, st = st, basic = basic }) end
    t:equal({ dice("thrust"), dice("swing") }, { thrust, swing }, "ST " .. st)
  end
  t:equal(st, 40)
  t:equal({ injury(t, { damage = "sw+1" }, 4), injury(t, { damage = "thr+1" }, 4) }, { 7, 4 })
  t:equal(injury(t, { damage = "sw" }, { 1, 1 }, {}, { st = 50, thrust = "1d", swing = "2d+9" }), 11)
end)

test("melee damage counts ST up to three times the weapon's least, and too little ST lowers skill", function(t)
  t:equal(injury(t, { damage = "sw", st = 5 }, { 1, 1 }, {}, { st = 20 }), 3, "as ST 15, which swings 2d+1")
  t:equal(injury(t, { damage = "sw", st = 5, range = { 9, 9 } }, { 1, 1, 1 }, {}, { st = 20 }), 5, "a shot is not capped")
  t:equal(S.attack(S.duel(t, { weapons = { S.over(S.SWORD, { st = 14 }) } }), "attack", "A", "B"), { skill = 14, too_weak = -2 })
end)

test("what gets through DR is multiplied by its type, rounded down, and at least 1", function(t)
  for type, wanted in pairs({
    cr = 3, cut = 4, imp = 6, ["pi-"] = 1, pi = 3, ["pi+"] = 4, ["pi++"] = 6, burn = 3, tox = 3, cor = 3, fat = 3,
  }) do
    t:equal(injury(t, { type = type }, 5, { dr = 2 }), wanted, type)
  end
  t:equal({ injury(t, { type = "pi-" }, 3, { dr = 2 }), injury(t, { type = "imp" }, 2, { dr = 2 }) }, { 1, 0 })
end)

test("a roll is at least 0 if crushing, and otherwise at least 1, before DR", function(t)
  local weak = { damage = "1d-4", type = "imp" }
  t:equal({ injury(t, { damage = "1d-4" }, 1), injury(t, weak, 1), injury(t, weak, 1, { dr = 1 }) }, { 0, 2, 0 })
end)

test("layers of armor add, and a divisor divides them", function(t)
  local b = { dr = 1, armor = { "leather_armor", { name = "quilt", dr = 2 } } }
  t:equal({ injury(t, {}, 6, b), injury(t, { divisor = 2 }, 6, b) }, { 1, 4 })
end)

test("mail is DR 2 against crushing, and a breastplate is nothing from behind", function(t)
  t:equal({ injury(t, {}, 6, { armor = { "mail_shirt" } }), injury(t, { type = "pi" }, 6, { armor = { "mail_hauberk" } }) }, { 4, 2 })
  local plate = { armor = { "steel_breastplate" } }
  t:equal({ injury(t, {}, 6, plate), injury(t, {}, 6, S.over(plate, { facing = "away" })) }, { 1, 6 })
end)

test("a punch and a bite are thrust-1, and a kick is thrust, or 1 more in boots", function(t)
  local function blow(weapon, a) return injury(t, {}, 5, {}, a, weapon) end
  local shod = { armor = { "boots" } }
  t:equal({ blow("punch"), blow("bite"), blow("kick"), blow("kick", shod), blow("punch", shod) }, { 3, 3, 4, 5, 3 })
end)

test("Karate adds 1 a die at DX and 2 at DX+1, and Brawling 1 at DX+2", function(t)
  local function punch(a) return injury(t, {}, 5, {}, a, "punch") - 3 end
  t:equal({ punch({ karate = 11 }), punch({ karate = 12 }), punch({ karate = 13 }), punch({ brawling = 13 }), punch({ brawling = 14 }) },
    { 0, 1, 2, 0, 1 })
  t:equal(injury(t, {}, { 1, 1 }, {}, { st = 21, karate = 14 }, "punch"), 2 - 1 + 4)
end)

test("an unarmed attack uses the best skill that suits it, and a kick is at -2", function(t)
  local a = { boxing = 15, karate = 14, brawling = 13 }
  local function skill(weapon) return S.parts(S.act(S.duel(t, a), S.STOPPED, "attack", "A", "B", weapon), "attack_roll") end
  t:equal({ skill("punch"), skill("kick"), skill("bite") }, { { boxing = 15 }, { karate = 14, kick = -2 }, { brawling = 13 } })
  t:contains(S.duel(t, { shield = S.SHIELD }):refusal("attack", "A", "B", "punch"), "no hand free")
end)

test("a missed kick needs a DX roll to stay up", function(t)
  t:equal(S.act(S.duel(t), { attack = 11, balance = 12 }, "attack", "A", "B", "kick").A.posture, "standing")
  t:equal(S.act(S.duel(t), { attack = 11, balance = 13 }, "attack", "A", "B", "kick").A.posture, "lying")
end)
