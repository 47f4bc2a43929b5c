--en Helpers for every file. Each gets them with: local common = require("common")
--ja どのファイルでも使う関数。local common = require("common") で読み込みます。
local common = {}

---@param unit Unit
---@return boolean
function common.standing(unit)
  return unit.hp > 0
end

---@param unit Unit
---@return Unit[]
function common.foes(unit)
  return lists.filter(fight.units(), function(other) return other.side ~= unit.side and common.standing(other) end)
end

return common
