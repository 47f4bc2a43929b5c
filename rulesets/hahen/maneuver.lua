-- Declares maneuvers. A house rule adds its own with: require("maneuver").define(name, { ... })
local common = require("common")
local line = require("line")
local route = require("route")

local maneuver = {}

---@class Maneuver
---@field doc string
---@field doc_ja? string
---@field moves? Allowance|fun(act: table): Allowance How it lets the fighter move. Left out, it does not.
---@field args? (string|Argument)[] Its own arguments, which come before those of its movement.
---@field refusal? fun(act: table): Reason?
---@field route_refusal? fun(act: table, plan: Route): Reason? Why it cannot be done from where the movement ends.
---@field movement? string|fun(act: table): string? What a command means by no movement word. Left out, it is the first that works.
---@field asks_meters? boolean A command that gives no distance is asked for one, instead of going the least that works.
---@field guard? string|fun(act: table): string How it changes the fighter's defenses: see the field `guard`.
---@field while_unable? boolean A stunned fighter may take it.
---@field perform fun(act: table) What it does, after the movement.

maneuver.ALL_OUT_OPTIONS = { "determined", "strong", "double", "feint" }

--- The argument that names a foe. A command may also name an ally, or one who is out of the fight.
---@type Argument
maneuver.TARGET = {
  question = "target",
  -- The nearest come first, so that in a crowd the search for a legal attack ends early.
  options = function(act) return line.foes_by_distance(act.actor) end,
  refusal = function(act)
    if act.target.escaped then return { en = "{target} has escaped; name another target", ja = "{target}はもう逃げ去っています" } end
    return common.self_refusal(act)
  end,
}

--- The distance that a command most likely means when it gives none, if that distance is refused.
--- It is the least that would serve the maneuver, and if possible one that only its price rules out.
local function refused_distance(act, about, farthest)
  local least = 1
  if route.SHAPES[act.movement].circles then
    local foe = line.in_the_way(act.actor, line.heading(act.actor), farthest)[1]
    if not foe then return nil end
    least = math.abs(foe.position - act.actor.position) + 1
  elseif not about.route_refusal then
    return nil
  end
  local obstructed
  for meters = least, farthest do
    local trial = common.with(act, { meters = meters })
    local plan = route.plan(trial)
    if not plan.to then return nil end
    local serves = not (about.route_refusal and about.route_refusal(trial, plan))
    if serves and not plan.refusal then return nil end
    if serves and plan.cost then return meters end
    if serves then obstructed = obstructed or meters end
  end
  return obstructed
end

--- The distances to offer. If none is allowed, the reason against the first is shown, so the likely one leads.
local function distances(act, about)
  local farthest, options = route.farthest(act), {}
  for meters = 1, farthest do
    options[meters] = meters
  end
  local likely = farthest > 1 and refused_distance(act, about, farthest)
  if likely then table.insert(options, 1, table.remove(options, likely)) end
  return options
end

--- The arguments of a movement. Whichever is settled last checks the whole route.
---@param about Maneuver
---@return Argument[]
function maneuver.movement_arguments(about)
  local targeted = lists.contains(about.args or {}, maneuver.TARGET)
  local function refusal(act)
    local shape = route.SHAPES[act.movement]
    local incomplete = (shape.way and not act.meters) or (shape.to_foe and not act.target)
    if incomplete then return route.word_refusal(act, route.allowance(act)) end
    local plan = route.plan(act)
    return plan.refusal or about.route_refusal and about.route_refusal(act, plan)
  end
  local arguments = {
    {
      question = "movement",
      optional = true,
      default = about.movement,
      needed = function(act) return about.moves ~= nil or line.partner(act.actor) ~= nil and common.able(act.actor) end,
      refusal = refusal,
    },
  }
  if not targeted and type(about.moves) == "table" and about.moves.circles then
    table.insert(arguments, common.with(maneuver.TARGET, {
      needed = function(act) return route.SHAPES[act.movement].to_foe end,
      refusal = function(act) return maneuver.TARGET.refusal(act) or refusal(act) end,
    }))
  end
  if about.moves then
    table.insert(arguments, {
      question = "meters",
      optional = not about.asks_meters,
      needed = function(act) return route.SHAPES[act.movement].way end,
      options = function(act) return distances(act, about) end,
      refusal = refusal,
    })
  end
  return arguments
end

local function evaluate(value, act)
  if type(value) == "function" then return value(act) end
  return value
end

--- Declares the action NAME, and the rules maneuver.NAME (what it does) and maneuver.NAME.moves.
---@param name string
---@param about Maneuver
function maneuver.define(name, about)
  rule.define("maneuver." .. name, about.doc, function(act)
    local spoiled = act.interrupted and about.route_refusal and about.route_refusal(act, route.standstill(act.actor))
    if spoiled then return emit("maneuver_lost", { unit = act.actor }) end
    about.perform(act)
  end)
  rule.define("maneuver." .. name .. ".moves", { doc = "How " .. name .. " lets a fighter move.", returns = "table" }, function(act)
    local moves = evaluate(about.moves, act) or {}
    return { step = moves.step, share = moves.share, circles = moves.circles, sprints = moves.sprints }
  end)
  local args = { unpack(about.args or {}) }
  for _, argument in ipairs(maneuver.movement_arguments(about)) do table.insert(args, argument) end
  action(name, {
    doc = about.doc,
    doc_ja = about.doc_ja,
    timing = "maneuver",
    refusal = function(act)
      local refusal
      if about.while_unable then
        refusal = common.out_refusal(act)
      else
        refusal = common.unable_refusal(act) or common.ask_refusal("maneuver.refusal", { unit = act.actor, action = act.action })
      end
      if about.refusal then return refusal or about.refusal(act) end
      return refusal
    end,
    args = args,
    step = function(act)
      act.actor.guard = evaluate(about.guard, act) or "normal"
      if not act.interrupts then rule.call("maneuver.begin", act) end
      queue("maneuver.run", act)
    end,
  })
end

return maneuver
