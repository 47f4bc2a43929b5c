-- A round-robin: every weapon against every other, in the hands of two equal mechs.
--
--   sunaba run scripts/round_robin.lua [fights=1000] [weapons=bone_blade,titan_maul] [--house FILE] [--json | --csv]
--
-- With no list of weapons, it takes every weapon, including any that a house rule adds.
-- Each pair fights `fights` times, and swaps sides halfway.

local args = sunaba:args { fights = 1000, weapons = "all" }
assert(args.fights >= 1, "fights is the number of fights for each pair; make it 1 or more")

local names = sunaba:fight("cadaver/duel"):defined("weapon")
if args.weapons ~= "all" then
  names = {}
  for name in args.weapons:gmatch("[^, ]+") do table.insert(names, name) end
end
assert(#names >= 2, "a round-robin needs two weapons or more, with commas between them")

local function mech(side, weapon)
  local even = { body = 2, technique = 2, magic = 2, will = 2 }
  return {
    name = side, side = side, engagement = 1, body = 3, technique = 3, magic = 3, will = 3,
    melee = 5, shooting = 5, reflex = 2, hp = 24, lp = 6, attack = even, defense = even,
    weapons = { weapon }, tactics = "cautious",
  }
end

local rows = {}
for i, name in ipairs(names) do rows[i] = { weapon = name, fights = 0, wins = 0 } end

--- Adds `n` fights to a weapon's row, of which it won this share.
local function record(row, n, share)
  row.fights = row.fights + n
  row.wins = row.wins + math.floor(n * share + 0.5)
end

local function bouts(red, blue, n)
  if n == 0 then return end
  local f = sunaba:fight { ruleset = "cadaver", unit = { mech("red", red.weapon), mech("blue", blue.weapon) } }
  local outcomes = f:sim { n = n }.outcomes
  record(red, n, outcomes.red.p)
  record(blue, n, outcomes.blue.p)
end

for i = 1, #rows do
  for j = i + 1, #rows do
    bouts(rows[i], rows[j], math.ceil(args.fights / 2))
    bouts(rows[j], rows[i], math.floor(args.fights / 2))
  end
end

for _, row in ipairs(rows) do row.percent = math.floor(1000 * row.wins / row.fights + 0.5) / 10 end
table.sort(rows, function(a, b) return a.wins > b.wins end)
sunaba:report({ "weapon", "fights", "wins", "percent" }, rows, { weapon = "武装", fights = "戦闘数", wins = "勝利数", percent = "勝率（%）" })
