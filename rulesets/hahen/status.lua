-- What a status display shows for a fighter.
-- ユニットの状態の表示。
local common = require("common")
local gear = require("gear")
local line = require("line")

--- How the status display names an item in hand.
local function held_condition(unit, item)
  if item.unready then return { en = "{item} (unready)", ja = "{item}（非準備）", item = item } end
  if item ~= unit.shield and gear.empty(item) then
    return { en = "{item} (empty)", ja = "{item}（未装填）", item = item }
  end
  return { en = "{item}", ja = "{item}", item = item }
end

--- Why a fighter is out of the fight.
local function out_condition(unit)
  if unit.life ~= "alive" then return unit.life end
  if unit.escaped then return "escaped" end
  return "unconscious"
end

--- The maneuver that has changed a fighter's defenses.
local function guard_condition(unit)
  if unit.guard == "open" then return "all_out_attack" end
  if unit.guard == "moving" then return "move_and_attack" end
  return "all_out_defense"
end

rule.define("unit.status", {
  doc = "What a status display shows for a fighter.",
  doc_ja = "状態の表示：ユニットの状態として表示する内容を返す。",
  returns = "table",
}, function(unit)
  local status = {
    bars = { { "hp", unit.hp, unit.sheet.hp } },
    conditions = {},
    marks = {},
    place = unit.position,
    facing = unit.facing,
  }
  if unit.fp < unit.sheet.fp then table.insert(status.bars, { "fp", unit.fp, unit.sheet.fp }) end
  local function show(condition) table.insert(status.conditions, condition) end
  local function mark(condition) table.insert(status.marks, condition) end
  if not common.active(unit) then
    status.out = true
    show(out_condition(unit))
    mark(out_condition(unit))
    return status
  end

  show({ en = "facing {way}", ja = "{way}向き", way = unit.facing })
  if unit.posture ~= "standing" then
    show(unit.posture)
    mark(unit.posture)
  end
  local partner = line.partner(unit)
  if partner then
    show({ en = "in close combat with {other}", ja = "{other}と近接戦闘中", other = partner })
    mark({ en = "close combat", ja = "近接戦闘" })
  end
  if unit.beside and line.beside(unit, unit.beside) then
    show({ en = "at {other}'s side", ja = "{other}の側面", other = unit.beside })
    mark({ en = "flanks {other}", ja = "{other}の側面", other = unit.beside })
  end
  if rule.call("stun.defense", unit) < 0 then show(unit.stun == "none" and "dazed" or "stunned") end
  if unit.hurt > 0 then show("shock") end
  if rule.call("injury.reeling", unit) then show("reeling") end
  if rule.call("fatigue.very_tired", unit) then show("very_tired") end
  if unit.off_balance then show("off_balance") end
  if unit.unaware then show("unaware") end
  if unit.guard ~= "normal" then show(guard_condition(unit)) end
  if unit.waiting_for ~= "none" then show("waiting") end
  if unit.aim_at then show({ en = "aiming at {other}", ja = "{other}を狙っている", other = unit.aim_at }) end
  for _, item in ipairs(gear.equipment(unit)) do
    if item.dropped then
      show({ en = "{item} lies at {at} m", ja = "{item}は{at}m地点", item = item, at = item.lies_at })
    end
    if gear.held(item) then show(held_condition(unit, item)) end
  end
  return status
end)
