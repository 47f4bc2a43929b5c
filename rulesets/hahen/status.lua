-- What a status display shows for a fighter.
local common = require("common")
local gear = require("gear")
local line = require("line")

local function gear_conditions(unit, show)
  for _, item in ipairs(gear.equipment(unit)) do
    local empty = item ~= unit.shield and gear.empty(item)
    show(item.dropped, { en = "{item} lies at {at} m", ja = "{item}は{at}m地点", item = item, at = item.lies_at })
    show(gear.held(item), item.unready and { en = "{item} (unready)", ja = "{item}（非準備）", item = item }
      or empty and { en = "{item} (empty)", ja = "{item}（未装填）", item = item }
      or { en = "{item}", ja = "{item}", item = item })
  end
end

rule.define("unit.status", { doc = "What a status display shows for a fighter.", returns = "table" }, function(unit)
  local status = { bars = { { "hp", unit.hp, unit.sheet.hp } }, conditions = {}, place = unit.position, facing = unit.facing }
  if unit.fp < unit.sheet.fp then table.insert(status.bars, { "fp", unit.fp, unit.sheet.fp }) end
  local function show(holds, condition)
    if holds then table.insert(status.conditions, condition) end
  end
  if not common.active(unit) then
    show(true, unit.life ~= "alive" and unit.life or unit.escaped and "escaped" or "unconscious")
    return status
  end
  local partner, flanked = line.partner(unit), unit.beside
  show(true, { en = "facing {way}", ja = "{way}向き", way = unit.facing })
  show(unit.posture ~= "standing", unit.posture)
  show(partner, { en = "in close combat with {other}", ja = "{other}と近接戦闘中", other = partner })
  show(flanked and line.beside(unit, flanked), { en = "at {other}'s side", ja = "{other}の側面", other = flanked })
  show(rule.call("stun.defense", unit) < 0, "stunned")
  show(unit.hurt > 0, "shock")
  show(rule.call("injury.reeling", unit), "reeling")
  show(rule.call("fatigue.very_tired", unit), "very_tired")
  show(unit.off_balance, "off_balance")
  show(unit.unaware, "unaware")
  show(unit.guard ~= "normal", ({ open = "all_out_attack", moving = "move_and_attack" })[unit.guard] or "all_out_defense")
  show(unit.waiting_for ~= "none", "waiting")
  show(unit.aim_at, { en = "aiming at {other}", ja = "{other}を狙っている", other = unit.aim_at })
  gear_conditions(unit, show)
  return status
end)
