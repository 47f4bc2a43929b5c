-- Declares maneuvers. A house rule adds its own with: require("maneuver").define(name, { ... })
local common = require("common")
local line = require("line")
local route = require("route")

local maneuver = {}

---@class Maneuver
---@field doc string
---@field doc_ja? string
---@field name_ja? string The maneuver's Japanese name, for the descriptions of its rules.
---@field moves? Allowance|fun(act: table): Allowance How the fighter may move. Without this, the fighter may not move.
---@field args? (string|Argument)[] The maneuver's own arguments, which come before the arguments of its movement.
---@field refusal? fun(act: table): Reason?
---@field route_refusal? fun(act: table, plan: Route): Reason? Why the maneuver cannot be done where the movement ends.
---@field movement? string|fun(act: table): string? The movement if a command names none; else the first that works.
---@field asks_meters? boolean A command that gives no distance is asked for one, instead of going the least that works.
---@field guard? string|fun(act: table): string How it changes the fighter's defenses: see the field `guard`.
---@field while_unable? boolean A stunned fighter may take it.
---@field perform fun(act: table) What the maneuver does, after the movement.

maneuver.ALL_OUT_OPTIONS = { "determined", "strong", "double", "feint" }

--- The argument that names a foe. A command may also name an ally, or one who is out of the fight.
---@type Argument
maneuver.TARGET = {
  question = "target",
  -- The nearest come first, so that in a crowd the search for a legal attack ends early.
  options = function(act) return line.foes_by_distance(act.actor) end,
  refusal = function(act)
    if act.target.escaped then
      return { en = "{target} has escaped; name another target", ja = "{target}はもう逃げ去っています" }
    end
    return common.self_refusal(act)
  end,
}

--- When a command gives no distance and every distance is refused, this finds the distance that was most likely meant.
--- That is the shortest one that would serve the maneuver. A distance that merely costs too much is preferred to
--- one that is obstructed.
local function refused_distance(act, about)
  local least, farthest = 1, route.farthest(act)
  if route.SHAPES[act.movement].circles then
    local foe = line.in_the_way(act.actor, line.heading(act.actor), farthest)[1]
    if not foe then return nil end
    least = math.abs(foe.position - act.actor.position) + 1
  elseif not about.route_refusal then
    return nil
  end
  local obstructed
  local trial = common.with(act, {})
  for meters = least, farthest do
    trial.meters = meters
    local plan = route.plan(trial)
    if not plan.to then return nil end
    local refusal = about.route_refusal and about.route_refusal(trial, plan)
    local serves = not refusal
    if serves and not plan.refusal then return nil end
    if serves and plan.cost then return meters end
    if serves then obstructed = obstructed or meters end
  end
  return obstructed
end

local function distances(act)
  local options = {}
  for meters = 1, route.farthest(act) do
    options[meters] = meters
  end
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
    if plan.refusal then return plan.refusal end
    return about.route_refusal and about.route_refusal(act, plan)
  end
  local arguments = {
    {
      question = "movement",
      optional = true,
      default = about.movement,
      needed = function(act)
        if about.moves ~= nil then return true end
        -- Even a maneuver with no movement lets the fighter leave close combat.
        return line.partner(act.actor) ~= nil and common.able(act.actor)
      end,
      refusal = refusal,
    },
  }
  -- Running round a foe needs a target, so a maneuver that has none of its own gains that argument.
  local may_circle = type(about.moves) == "table" and about.moves.circles
  if may_circle and not targeted then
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
      options = distances,
      -- If all are refused, the user sees the reason against the first.
      first = function(act) return refused_distance(act, about) end,
      refusal = refusal,
    })
  end
  return arguments
end

--- Reads a key of a Maneuver that may be either a value or a function of the act.
local function evaluate(value, act)
  if type(value) == "function" then return value(act) end
  return value
end

--- Declares the action NAME, and the rules maneuver.NAME (what it does) and maneuver.NAME.moves.
---@param name string
---@param about Maneuver
function maneuver.define(name, about)
  local name_ja = "「" .. (about.name_ja or name) .. "」"
  rule.define("maneuver." .. name, {
    doc = about.doc,
    doc_ja = about.doc_ja and name_ja .. "の実行：" .. about.doc_ja .. "。",
  }, function(act)
    -- After an interruption, the maneuver must still be possible from where the fighter now stands.
    if act.interrupted and about.route_refusal then
      local spoiled = about.route_refusal(act, route.standstill(act.actor))
      if spoiled then return emit("maneuver_lost", { unit = act.actor }) end
    end
    about.perform(act)
  end)
  rule.define("maneuver." .. name .. ".moves", {
    doc = "How " .. name .. " lets a fighter move.",
    doc_ja = name_ja .. "の動き方：この戦闘行動で、どう動けるかを返す。",
    returns = "table",
  }, function(act)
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
        refusal = common.unable_refusal(act)
          or common.ask_refusal("maneuver.refusal", { unit = act.actor, action = act.action })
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
