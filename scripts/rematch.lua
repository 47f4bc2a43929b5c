-- Aster and Bram duel again and again in one session, carrying their wounds from bout to bout.
--
--   sunaba run scripts/rematch.lua [BOUTS] [--seed N]

local bouts = tonumber(arg[1] or 3)
assert(bouts and bouts >= 1, "the number of bouts should be 1 or more")

local function report(title, f)
  print(title)
  for _, unit in ipairs(f:units()) do
    local line = "  %-6s HP %2d/%d  LP %2d  reflex dice %d%s"
    print(line:format(unit.name, unit.hp, unit.sheet.hp, unit.lp, unit.reflex_cap, unit.dead and "  dead" or ""))
  end
end

local session = sunaba:session()

-- The first bout opens with a scripted exchange: the dice are forced, and Bram's choice is given.
local opener = session:fight("cadaver/duel")
opener:answer("Bram", { reflex_dice = 1 })
opener:force { attack = { 6, 6, 5, 5, 2 }, defense = { 5, 4, 3, 2, 1 }, damage = { 3, 4, 1, 2 } }
opener:act("attack", "Aster", "Bram")
sunaba:equal(opener.Bram.hp, 36 - 10, "4 successes against 1 is a critical, for 2d6 more")

-- From here on the dice fall as they may, and tactics decide.
opener:finish()
report(("Bout 1: %s, in round %d"):format(opener.outcome, opener.round), opener)

for bout = 2, bouts do
  local f = session:fight("cadaver/duel"):finish()
  report(("Bout %d: %s, in round %d"):format(bout, f.outcome, f.round), f)
end

session:reset()
local rested = session:fight("cadaver/duel")
sunaba:equal(rested.Aster.reflex_cap, 3, "a new session restores the reflex dice")
report("Next session", rested)
