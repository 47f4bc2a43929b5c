-- Helpers for every section. A house rule gets them with: local common = require("common")
local common = {}

--- Whether a fighter is conscious, alive and still on the field.
---@param unit Unit
---@return boolean
function common.active(unit)
  return not unit.unconscious and unit.life == "alive" and not unit.escaped
end

--- Whether a fighter can go on with what it was doing.
---@param unit Unit
---@return boolean
function common.able(unit)
  return common.active(unit) and unit.stun == "none" and not unit.loses_turn
end

--- The active fighters of other sides.
---@param unit Unit
---@return Unit[]
function common.foes(unit)
  local side = unit.side
  return lists.filter(fight.units(), function(other) return other.side ~= side and common.active(other) end)
end

--- A copy of a subject, with some entries changed.
---@param subject table
---@param changes table
---@return table
function common.with(subject, changes)
  local copy = {}
  for key, value in pairs(subject) do copy[key] = value end
  for key, value in pairs(changes) do copy[key] = value end
  return copy
end

--- Calls a rule that gives a reason. The reason may name the subject's entries, and the subject's `unit` as {actor}.
--- Use this for a rule that both actions and questions consult, since they offer different names to a reason.
---@param name string
---@param subject table
---@return Reason?
function common.ask_refusal(name, subject)
  local reason = rule.call(name, subject)
  if not reason then return nil end
  if type(reason) == "string" then reason = { en = reason } end
  local text = (reason.en or "") .. (reason.ja or "")
  local named = {}
  for key in text:gmatch("{([%w_]+)") do
    if key == "actor" then
      named.actor = subject.unit
    else
      named[key] = subject[key]
    end
  end
  return common.with(named, reason)
end

--- Why the actor can do nothing at all, or nil.
---@param act table
---@return Reason?
function common.out_refusal(act)
  if not common.active(act.actor) then return { en = "{actor} is out of the fight", ja = "{actor}は戦闘不能です" } end
end

--- Why the actor can only Do Nothing, or nil.
---@param act table
---@return Reason?
function common.unable_refusal(act)
  if not common.active(act.actor) then return common.out_refusal(act) end
  if act.actor.stun ~= "none" then
    return { en = "{actor} is stunned, and can only do_nothing", ja = "{actor}は朦朧状態のため、何もできません" }
  end
  if act.actor.loses_turn then
    return {
      en = "{actor} is off balance, and can only do_nothing",
      ja = "{actor}はバランスを崩していて、このターンは何もできません",
    }
  end
end

--- Refuses an act whose target is its actor.
---@param act table
---@return Reason?
function common.self_refusal(act)
  if act.target == act.actor then
    return { en = "{actor} cannot be its own target; name another", ja = "自分自身は対象にできません" }
  end
end

return common
