-- A module.
local tilt = {}

function tilt.foes(unit)
  return lists.filter(fight.units(), function(other) return other.side ~= unit.side and other.seat > 0 end)
end

return tilt
