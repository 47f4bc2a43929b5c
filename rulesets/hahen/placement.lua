-- Where the fighters start, and how far the field runs.
local common = require("common")
local line = require("line")

local FAR = 1000000

sheet("position", { doc = "Where it starts, in meters. Left out, it is with its side, or at the first free meter from 0.", min = -FAR / 10, max = FAR / 10 })
sheet("facing", { doc = "Whether it starts facing the nearest foe.", values = { "toward", "away" }, default = "toward" })

field("position", { doc = "Where it stands, in meters.", min = -FAR, max = FAR })
field("facing", { doc = "The way that it faces. Positions grow to the right.", values = { "right", "left" }, default = "right" })
field("edge", {
  doc = "Its place within a meter that it shares with a foe. Higher is further right.",
  min = -FAR, max = FAR, bookkeeping = true,
})
field("placed", { doc = "It has been given its starting position.", default = false, bookkeeping = true })

option.define("boundary", {
  doc = "The meters that the field runs beyond the outermost starting positions. Passing its end is escape.",
  doc_ja = "両端の初期位置から戦場の端までの距離（m）。端を越えると逃走",
  min = 0,
  max = 9999,
  default = 20,
})

field("left_edge", {
  doc = "The leftmost meter of the field.",
  scope = "fight", min = -FAR, max = FAR, default = FAR, bookkeeping = true,
})
field("right_edge", {
  doc = "The rightmost meter of the field.",
  scope = "fight", min = -FAR, max = FAR, default = -FAR, bookkeeping = true,
})

local function place(unit, position)
  unit.position, unit.placed = position, true
  fight.left_edge = math.min(fight.left_edge, position - option.get("boundary"))
  fight.right_edge = math.max(fight.right_edge, position + option.get("boundary"))
end

rule.define("place.default", { doc = "Where a fighter starts if its sheet does not say.", returns = "integer" }, function(unit)
  local placed = lists.filter(fight.units(), function(other) return other.placed end)
  local ally = lists.find(placed, function(other) return other.side == unit.side end)
  if ally then return ally.position end
  local taken, position = lists.pluck(placed, "position"), 0
  while lists.contains(taken, position) do position = position + 1 end
  return position
end)

rule.define("place.everyone", "Gives a position to those who have none, first where their sheets say.", function()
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
  return line.direction(unit, nearest) * (nearest.side == unit.side and 1 or -1)
end

rule.define("place.start", "Faces a fighter. Two foes who start on one meter are in close combat.", function(unit)
  local sharing = lists.filter(common.foes(unit), function(foe) return foe.position == unit.position end)
  if #sharing > 0 and unit.edge == 0 then
    local settled = lists.find(sharing, function(foe) return foe.edge ~= 0 end)
    unit.edge = settled and (settled.edge > 0 and -1 or 1) or own_end(unit)
  end
  local free = lists.find(sharing, function(foe) return not line.partner(foe) end)
  if free and common.active(unit) and not line.partner(unit) then
    unit.close_with, free.close_with, free.edge = free, unit, -unit.edge
  end
  local foe = line.nearest_foe(unit)
  local way = foe and line.direction(unit, foe) or 1
  unit.facing = line.facing(unit.sheet.facing == "away" and -way or way)
end)

rule.after("unit.join", function(unit)
  rule.call("place.everyone")
  rule.call("place.start", unit)
end)
