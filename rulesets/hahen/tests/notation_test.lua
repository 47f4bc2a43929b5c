-- Rolls as GURPS players write them, at the prompt and on a sheet.
local S = require("support")

local function roll(t, notation, dice)
  local _, _, result = t:roll(notation, { ruleset = "hahen", dice = dice })
  return result
end

--- The injury that A's weapon deals to B, who does not defend and has HP to spare.
local function injury(t, weapon, faces, dr, ...)
  local f = S.duel(t, { weapons = { S.over(S.SWORD, weapon) } }, { hp = 999, dr = dr, answers = { defense = "none" } })
  return 999 - S.act(f, { attack = 7, damage = faces }, ...).B.hp
end

local function attack(t, weapon, faces, dr)
  return injury(t, weapon, faces, dr, "attack", "A", "B")
end

test("a modifier on the dice moves the margin, but not criticals, fumbles or the failure on 17", function(t)
  for _, case in ipairs({
    { "3d6-1<=18", { 6, 6, 6 }, "fumble", 1 },
    { "3d6-3<=15", { 6, 6, 5 }, "fumble", 1 },
    { "3d6-3<=16", { 6, 6, 5 }, "failure", 2 },
    { "3d6+0<=12", { 1, 1, 2 }, "critical", 8 },
    { "3d6+9<=12", { 1, 1, 2 }, "critical", -1 },
    { "3d6-2<=12", { 1, 2, 2 }, "success", 9 },
    { "3d6+2<=15", { 1, 2, 2 }, "critical", 8 },
    { "3d6+2<=12", { 3, 4, 4 }, "failure", -1 },
    { "2+3d<=12", { 3, 3, 4 }, "success", 0 },
    { "３ｄ６ー１≦１２ 剣", { 4, 4, 5 }, "success", 0 },
    { "16-3d6", { 4, 1, 1 }, "critical", 10 },
    { "s14+2-3d", { 6, 6, 5 }, "failure", -1 },
    { "12-3d6+1", { 4, 4, 4 }, "failure", -1 },
  }) do
    local result = roll(t, case[1], case[2])
    t:equal({ result.outcome, result.margin }, { case[3], case[4] }, case[1])
  end
end)

test("each run of a repeat is graded", function(t)
  local runs = roll(t, "x2 3d6-1<=12", { 1, 1, 1, 6, 6, 6 }).runs
  t:equal(lists.pluck(runs, "outcome"), { "critical", "fumble" })
end)

test("damage comes to the same at the prompt and from a sheet", function(t)
  for _, case in ipairs({
    { "3d(2)", 12 }, { "3dx2", 24 }, { "3d×2", 24 }, { "3d*2", 24 }, { "3D6 x 2", 24 }, { "3d+1(2)", 13 }, { "3d-1x2", 22 },
    { "3d+1×2", 26 }, { "(3d+1)x2(0.5)", 26 }, { "3dx2(3) cr", 24 }, { "3d(3)x2", 24 }, { "３ｄ×２（２）", 24 },
  }) do
    t:equal({ roll(t, case[1], { 3, 4, 5 }).total, attack(t, { damage = case[1] }, { 3, 4, 5 }, 0) }, { case[2], case[2] }, case[1])
  end
end)

test("a divisor in the damage divides DR, rounding down", function(t)
  t:equal(attack(t, { damage = "3d(2)" }, { 3, 4, 5 }, 7), 12 - 3)
  t:equal(attack(t, { damage = "3d(0.5)" }, { 3, 4, 5 }, 4), 12 - 8)
  t:equal(attack(t, { damage = "3dx3(1.1)" }, { 3, 4, 5 }, 33), 36 - 30)
  t:equal(attack(t, { damage = "sw+1(2)" }, { 4 }, 4), 4 + 2 + 1 - 2, "ST 12 swings 1d+2")
  t:equal(attack(t, { damage = "sw+1x2" }, { 4 }, 0), (4 + 2 + 1) * 2)
end)

test("a thrust has the divisor and the type of its own damage", function(t)
  local weapon = { damage = "1d", thrust_damage = "1d(2) imp" }
  t:equal(injury(t, weapon, { 6 }, 4, "attack", "A", "B", "swing"), 6 - 4)
  t:equal(injury(t, weapon, { 6 }, 4, "attack", "A", "B", "thrust"), (6 - 2) * 2)
end)

test("a type after the damage serves as the weapon's type", function(t)
  t:equal(S.duel(t, { weapons = { { name = "torch", skill = 12, damage = "1d(2) burn" } } }).A.weapons[1].type, "burn")
end)

test("a strong blow adds 1 for each multiplied die, and is not multiplied itself", function(t)
  t:equal(injury(t, { damage = "2dx2" }, { 3, 4 }, 0, "all_out_attack", "A", "B", "strong"), 14 + 4)
end)
