-- Where fighters stand. There is no hex map: each is at a whole meter on one line, and faces along it.
-- A `way` is 1 for right, towards higher positions, or -1 for left.
local common = require("common")

local line = {}

--- The way that a fighter faces.
---@param unit Unit
---@return integer way
function line.heading(unit)
  if unit.facing == "right" then return 1 end
  return -1
end

--- The word for a way, as the field `facing` holds it.
---@param way integer
---@return string facing
function line.facing(way)
  if way > 0 then return "right" end
  return "left"
end

--- The fighter that a unit is in close combat (近接戦闘) with.
---@param unit Unit
---@return Unit?
function line.partner(unit)
  local other = unit.close_with
  if not other then return nil end
  local together = other.close_with == unit and other.position == unit.position
  if together and common.active(other) then return other end
end

--- Whether a unit is at the side of a foe. Such a unit keeps its place on the line.
---@param unit Unit
---@param foe Unit
---@return boolean
function line.beside(unit, foe)
  return unit.beside == foe and math.abs(unit.position - foe.position) <= 1
end

--- The way from one fighter to another. Within a meter, their edges tell them apart.
---@param unit Unit
---@param other Unit
---@return integer way
function line.direction(unit, other)
  local gap = other.position - unit.position
  if gap == 0 then gap = other.edge - unit.edge end
  if gap == 0 then return line.heading(unit) end
  if gap > 0 then return 1 end
  return -1
end

--- The way from one fighter to another, once the first has moved to `position`.
---@param position integer
---@param unit Unit
---@param other Unit
---@return integer way
function line.direction_from(position, unit, other)
  if other.position > position then return 1 end
  if other.position < position then return -1 end
  -- Moving onto the meter of a foe at its side takes the fighter past that foe.
  local slips_past = position ~= unit.position and line.beside(other, unit)
  if slips_past then return -line.direction(unit, other) end
  return line.direction(unit, other)
end

--- Meters between two fighters: 0 in close combat with each other, and otherwise at least 1.
---@param unit Unit
---@param other Unit
---@return integer
function line.distance(unit, other)
  if line.partner(unit) == other then return 0 end
  return math.max(1, math.abs(other.position - unit.position))
end

--- Where `other` stands as `unit` sees it.
---@param unit Unit
---@param other Unit
---@return "front"|"side"|"rear"
function line.arc(unit, other)
  if line.beside(other, unit) then return "side" end
  if line.direction(unit, other) == line.heading(unit) then return "front" end
  return "rear"
end

--- The nearest active foe.
---@param unit Unit
---@return Unit?
function line.nearest_foe(unit)
  local nearest = lists.best(common.foes(unit), function(foe) return -line.distance(unit, foe) end)
  return nearest
end

--- The active foes, the nearest first.
---@param unit Unit
---@return Unit[]
function line.foes_by_distance(unit)
  local foes = common.foes(unit)
  local distance = {}
  for _, foe in ipairs(foes) do
    distance[foe] = line.distance(unit, foe)
  end
  table.sort(foes, function(a, b) return distance[a] < distance[b] end)
  return foes
end

--- The active foes on the next `meters` of the line, the nearest first.
---@param unit Unit
---@param way integer
---@param meters integer
---@return Unit[]
function line.foes_ahead(unit, way, meters)
  if meters == 0 then return {} end
  local from, side = unit.position, unit.side
  local foes = {}
  -- This runs for every route that tactics try, so it reads as little as it can of each fighter.
  for _, other in ipairs(fight.units()) do
    if other.side ~= side then
      local gap = (other.position - from) * way
      if gap >= 0 and gap <= meters and common.active(other) then
        -- A foe on the fighter's own meter counts only if it is at that end of the meter.
        if gap > 0 or line.direction(unit, other) == way then table.insert(foes, other) end
      end
    end
  end
  if #foes > 1 then
    table.sort(foes, function(a, b) return a.position * way < b.position * way end)
  end
  return foes
end

--- The foes that a fighter would have to pass through to go that far. A foe at its side does not count.
---@param unit Unit
---@param way integer
---@param meters integer
---@return Unit[]
function line.in_the_way(unit, way, meters)
  local foes = line.foes_ahead(unit, way, meters)
  if #foes == 0 then return foes end
  return lists.filter(foes, function(foe) return not line.beside(foe, unit) end)
end

--- Whether a position lies past the boundary that is in this direction.
---@param position integer
---@param way integer
---@return boolean
function line.off_field(position, way)
  if way > 0 then return position > fight.right_edge end
  return position < fight.left_edge
end

--- Whether there is a free meter of the field next to a fighter.
---@param unit Unit
---@param way integer
---@return boolean
function line.has_room(unit, way)
  return not line.off_field(unit.position + way, way) and #line.in_the_way(unit, way, 1) == 0
end

return line
