-- A gauntlet: one mech meets three foes in a row. Its wounds and its cap of reflex dice carry over.
--
--   sunaba run scripts/gauntlet.lua [runs=1] [hp=40] [--seed N] [--json | --csv]

local args = sunaba:args { runs = 1, hp = 40 }

local function mech(name, side, melee, hp, weapon)
  return {
    name = name, side = side, engagement = 1, body = 3, technique = 2, magic = 2, will = 3,
    melee = melee, shooting = 2, reflex = 3, hp = hp, lp = 14,
    attack = { body = 3, technique = 2 }, defense = { body = 3, technique = 2 }, weapons = { weapon },
  }
end

local hero = mech("Aster", "red", 6, args.hp, "bone_blade")
local foes = {
  mech("Sentry", "blue", 4, 20, "bone_blade"),
  mech("Lancer", "blue", 5, 24, "needle_lance"),
  mech("Warden", "blue", 6, 30, "titan_maul"),
}

local rows = {}
for run = 1, args.runs do
  -- Within a session, a unit keeps its lasting fields from one fight to the next. Units are matched by name.
  local session = sunaba:session()
  for _, foe in ipairs(foes) do
    local f = session:fight { ruleset = "cadaver", unit = { hero, foe } }
    local aster = f.Aster
    local row = { run = run, foe = foe.name, hp_before = aster.hp, cap_before = aster.reflex_cap }
    -- finish includes recovery, in which a downed mech trades its cap for HP.
    f:finish()
    row.won = f.outcome == "red"
    row.rounds = f.round
    row.hp_after = aster.hp
    row.lp_after = aster.lp
    row.cap_after = aster.reflex_cap
    table.insert(rows, row)
    if aster.dead then break end
  end
end

local columns = { "run", "foe", "hp_before", "cap_before", "won", "rounds", "hp_after", "lp_after", "cap_after" }
sunaba:report(columns, rows, {
  run = "回", foe = "相手", hp_before = "前のHP", cap_before = "前の反射上限", won = "勝利", rounds = "ターン数",
  hp_after = "後のHP", lp_after = "後のLP", cap_after = "後の反射上限", Sentry = "歩哨", Lancer = "槍兵", Warden = "番人",
})
