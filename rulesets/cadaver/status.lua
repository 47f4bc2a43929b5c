-- What a status display shows for a unit.
-- ユニットの状態の表示。
local common = require("common")

rule.define("unit.status", {
  doc = "What a status display shows for a unit.",
  doc_ja = "状態の表示：ユニットの状態として表示する内容を返す。",
  returns = "table",
}, function(unit)
  local status = { bars = {}, conditions = {} }
  local function bar(name, value, most) table.insert(status.bars, { name, value, most }) end
  if not common.on_foot(unit) then bar("hp", unit.hp, unit.sheet.hp) end
  if common.mech_grade(unit) then bar("lp", unit.lp, unit.sheet.lp) end
  if unit.kind ~= "minion" and unit.sheet.reflex > 0 then
    bar("reflex_dice", rule.call("reflex.left", unit), unit.reflex_cap)
  end
  if unit.sheet.bond > 0 then bar("bond_dice", unit.bond, unit.sheet.bond) end

  local function show(condition) table.insert(status.conditions, condition) end
  if unit.dead then show("dead") end
  if unit.down and not unit.dead then show("down") end
  status.out = unit.dead or unit.down
  if status.out then status.marks = { unit.dead and "dead" or "down" } end
  if unit.overdrive then show("overdrive") end
  if unit.delayed then show("delayed") end
  if not unit.connected then show("unconnected") end
  if unit.dormant then show("dormant") end
  if not common.on_foot(unit) then status.place = unit.engagement end
  return status
end)
