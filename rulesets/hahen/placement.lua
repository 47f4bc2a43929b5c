-- Where the fighters start, and how far the field runs.
-- 開始位置と、戦場の広さ。
local common = require("common")
local line = require("line")

-- No position is further than this from 0, in meters.
local FAR = 1000000

sheet("position", {
  doc = "Where the fighter starts, in meters. By default it joins its side, or takes the first free meter from 0.",
  doc_ja = "開始位置（m）。省略すると味方のそばか、0から数えて最初の空いた場所になる",
  min = -FAR / 10, max = FAR / 10,
})
sheet("facing", {
  doc = "Whether the fighter starts facing the nearest foe.",
  doc_ja = "いちばん近い敵の方を向いて始まるかどうか",
  values = { "toward", "away" },
  default = "toward",
})

field("position", { doc = "Where the fighter stands, in meters.", doc_ja = "今いる位置（m）", min = -FAR, max = FAR })
field("facing", {
  doc = "The way that the fighter faces. Positions grow to the right.",
  doc_ja = "向いている方向。位置の数値は右へ行くほど大きい",
  values = { "right", "left" },
  default = "right",
})
field("edge", {
  doc = "The fighter's place within a meter that it shares with a foe. Higher is further right.",
  doc_ja = "敵と同じ位置にいるときの並び。大きいほど右にいる",
  min = -FAR, max = FAR, bookkeeping = true,
})
field("placed", {
  doc = "The fighter has been given its starting position.",
  doc_ja = "開始位置が決まっている",
  default = false, bookkeeping = true,
})

option.define("boundary", {
  doc = "The meters that the field runs beyond the outermost starting positions. Passing its end is escape.",
  doc_ja = "両端の初期位置から戦場の端までの距離（m）。端を越えると逃走",
  min = 0,
  max = 9999,
  default = 20,
})

field("left_edge", {
  doc = "The leftmost meter of the field.",
  doc_ja = "戦場の左端の位置（m）",
  scope = "fight", min = -FAR, max = FAR, default = FAR, bookkeeping = true,
})
field("right_edge", {
  doc = "The rightmost meter of the field.",
  doc_ja = "戦場の右端の位置（m）",
  scope = "fight", min = -FAR, max = FAR, default = -FAR, bookkeeping = true,
})

--- Puts a fighter on the line, and widens the field so that the boundary is far enough from it.
local function place(unit, position)
  unit.position = position
  unit.placed = true
  fight.left_edge = math.min(fight.left_edge, position - option.get("boundary"))
  fight.right_edge = math.max(fight.right_edge, position + option.get("boundary"))
end

rule.define("place.default", {
  doc = "Where a fighter starts if its sheet does not say.",
  doc_ja = "既定の開始位置：シートに位置がないユニットの開始位置を返す。",
  returns = "integer",
}, function(unit)
  local placed = lists.filter(fight.units(), function(other) return other.placed end)
  local ally = lists.find(placed, function(other) return other.side == unit.side end)
  if ally then return ally.position end
  local taken = lists.pluck(placed, "position")
  local position = 0
  while lists.contains(taken, position) do
    position = position + 1
  end
  return position
end)

rule.define("place.everyone", {
  doc = "Gives a position to every fighter who has none. Fighters whose sheets name a position go first.",
  doc_ja = "全員の配置：シートに位置のあるユニットを先にして、まだ位置のない全員を配置する。",
}, function()
  for _, unit in ipairs(fight.units()) do
    if not unit.placed and unit.sheet.position then place(unit, unit.sheet.position) end
  end
  for _, unit in ipairs(fight.units()) do
    if not unit.placed then place(unit, rule.call("place.default", unit)) end
  end
end)

--- The end of a shared meter that puts a fighter's own side behind it, or else the other side before it.
local function own_end(unit)
  local others = lists.filter(fight.units(), function(other) return other.position ~= unit.position end)
  local nearest = lists.best(others, function(other) return -math.abs(other.position - unit.position) end)
  if not nearest then return -1 end
  local way = line.direction(unit, nearest)
  if nearest.side == unit.side then return way end
  return -way
end

--- Foes who share a meter stand at its opposite ends.
local function choose_end(unit, sharing)
  local settled = lists.find(sharing, function(foe) return foe.edge ~= 0 end)
  if not settled then return own_end(unit) end
  if settled.edge > 0 then return -1 end
  return 1
end

--- Close combat is one against one, so the fighter takes on the first of these foes who is free.
local function pair_off(unit, sharing)
  local foe = lists.find(sharing, function(other) return not line.partner(other) end)
  if not foe or not common.active(unit) or line.partner(unit) then return end
  unit.close_with = foe
  foe.close_with = unit
  foe.edge = -unit.edge
end

--- A fighter faces the nearest foe, unless its sheet says away. With no foe, it takes one to be on the right.
local function starting_heading(unit)
  local way = 1
  local foe = line.nearest_foe(unit)
  if foe then way = line.direction(unit, foe) end
  if unit.sheet.facing == "away" then return -way end
  return way
end

rule.define("place.start", {
  doc = "Sets a fighter's facing. Two foes who start on one meter are in close combat.",
  doc_ja = "開始時の向き：ユニットの向きを決め、同じ位置で始まる敵どうしは近接戦闘にする。",
}, function(unit)
  local sharing = lists.filter(common.foes(unit), function(foe) return foe.position == unit.position end)
  if #sharing > 0 then
    if unit.edge == 0 then unit.edge = choose_end(unit, sharing) end
    pair_off(unit, sharing)
  end
  unit.facing = line.facing(starting_heading(unit))
end)

rule.after("unit.join", function(unit)
  rule.call("place.everyone")
  rule.call("place.start", unit)
end)
