-- A balance check for CI: it fails if a side's chance of winning has left a band.
--
--   sunaba run scripts/balance.lua [encounter=cadaver/duel] [side=red] [least=0.65] [most=0.9] [fights=200]
--                                  [--house FILE] [--json | --csv]
--
-- Fight N has the seed N, so the same rules always give the same verdict. It fails only when the whole
-- 95% interval is outside the band: raise `fights` to catch a smaller drift.

local args = sunaba:args { encounter = "cadaver/duel", side = "red", least = 0.65, most = 0.9, fights = 200 }
assert(args.fights >= 1, "fights should be 1 or more")
sunaba:contains(lists.pluck(sunaba:fight(args.encounter):units(), "side"), args.side, "the encounter's sides")

local fights, wins = math.floor(args.fights), 0
for seed = 1, fights do
  if sunaba:fight(args.encounter, { seed = seed }):finish().outcome == args.side then wins = wins + 1 end
end

--- Wilson's 95% interval for a share of n trials.
local function interval(share, n)
  local z = 1.96
  local middle = (share + z * z / (2 * n)) / (1 + z * z / n)
  local half = z * math.sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
  return middle - half, middle + half
end

local function rounded(number) return math.floor(1000 * number + 0.5) / 1000 end

local low, high = interval(wins / fights, fights)
sunaba:report({ "side", "fights", "wins", "p", "low", "high" }, {
  { side = args.side, fights = fights, wins = wins, p = rounded(wins / fights), low = rounded(low), high = rounded(high) },
})
assert(high >= args.least, ("%s wins too seldom: at most %.3f, against a least of %s"):format(args.side, high, args.least))
assert(low <= args.most, ("%s wins too often: at least %.3f, against a most of %s"):format(args.side, low, args.most))
