-- A set piece: Aster holds a gate against Bram, whose troops arrive in waves, until help comes.
--
--   sunaba run scripts/set_piece.lua [wave=2] [help_in=3] [--seed N] [--json | --csv]
--
-- It prints the log, and then how everyone ended up.

local args = sunaba:args { wave = 2, help_in = 3 }
assert(args.wave >= 1, "wave is the size of each wave of troops; make it 1 or more")

local f = sunaba:fight("cadaver/duel")

-- The opening is scripted: the dice are forced, and Bram's choice is given.
f:answer("Bram", { reflex_dice = 1 })
f:force { attack = { 6, 6, 5, 5, 2 }, defense = { 5, 4, 3, 2, 1 }, damage = { 3, 4, 1, 2 } }
f:act("attack", "Aster", "Bram")
sunaba:equal(f.Bram.hp, 36 - 10, "4 successes against 1 is a critical, for 2d6 more")

local function troops(name)
  f:add {
    name = name, count = args.wave, side = "blue", kind = "minion", engagement = f.Aster.engagement,
    melee = 1, shooting = 1, reflex = 1, hp = 6,
    weapons = { { name = "pike", kind = "melee", attribute = "body", damage = 5 } },
  }
end

local function ally()
  f:add {
    name = "Cinder", side = "red", player = true, engagement = 2,
    body = 2, technique = 4, magic = 2, will = 2, melee = 3, shooting = 6, reflex = 4, hp = 24, lp = 10,
    attack = { technique = 3 }, defense = { body = 2 }, weapons = { "sinew_bow" },
  }
end

-- From here on the dice fall as they may, and tactics decide. A unit acts from the round after it is added.
local rearguard_came = false
while not f.outcome do
  if f.round == 1 then troops("Vanguard") end
  if f.round == args.help_in then ally() end
  if not rearguard_came and f.Bram.hp <= f.Bram.sheet.hp / 2 then
    rearguard_came = true
    troops("Rearguard")
  end
  f:next_round()
end
f:finish()
print(f:log() .. "\n")

local rows = {}
for _, unit in ipairs(f:units()) do
  table.insert(rows, {
    unit = unit, side = unit.side, won = unit.side == f.outcome, hp = unit.hp, lp = unit.lp, dead = unit.dead,
  })
end
local japanese = { unit = "ユニット", side = "陣営", won = "勝利", hp = "HP", lp = "LP", dead = "死亡", red = "赤", blue = "青" }
sunaba:report({ "unit", "side", "won", "hp", "lp", "dead" }, rows, japanese)
