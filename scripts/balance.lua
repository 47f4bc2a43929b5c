-- A balance check for CI: it fails if a side's chance of winning has left a band.
--
--   sunaba run scripts/balance.lua [encounter=cadaver/duel] [side=red] [least=0.65] [most=0.9] [fights=10000]
--                                  [--house FILE] [--json | --csv]
--
-- The seed is fixed, so the same rules always give the same verdict. It fails only when the whole
-- 95% interval is outside the band: raise `fights` to catch a smaller drift.

local args = sunaba:args { encounter = "cadaver/duel", side = "red", least = 0.65, most = 0.9, fights = 10000 }
assert(args.fights >= 1, "fights should be 1 or more")
local f = sunaba:fight(args.encounter)
sunaba:contains(lists.pluck(f:units(), "side"), args.side, "the encounter's sides")

local result = f:sim { n = math.floor(args.fights), seed = 1 }
local chance = result.outcomes[args.side]
local low, high = chance.low, chance.high

local function rounded(number)
  return math.floor(1000 * number + 0.5) / 1000
end

local row = {
  side = args.side,
  fights = result.trials,
  wins = math.floor(chance.p * result.trials + 0.5),
  p = rounded(chance.p),
  low = rounded(low),
  high = rounded(high),
}
local japanese = { side = "陣営", fights = "戦闘数", wins = "勝利数", p = "勝率", low = "下限", high = "上限", red = "赤", blue = "青" }
sunaba:report({ "side", "fights", "wins", "p", "low", "high" }, { row }, japanese)

local TOO_SELDOM = "%s wins too seldom: at most %.3f, against a least of %s"
local TOO_OFTEN = "%s wins too often: at least %.3f, against a most of %s"
assert(high >= args.least, TOO_SELDOM:format(args.side, high, args.least))
assert(low <= args.most, TOO_OFTEN:format(args.side, low, args.most))
