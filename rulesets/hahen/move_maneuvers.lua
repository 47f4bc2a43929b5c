-- The Move maneuver (移動), and the step that a fighter keeps until after its action.
-- 戦闘行動「移動」と、行動の後に残したステップ。
local common = require("common")
local maneuver = require("maneuver")

-- Move (移動)

field("running", {
  doc = "The fighter's last turn was a Move straight ahead, so it may sprint.",
  doc_ja = "前のターンにまっすぐ「移動」したので、全力疾走できる",
  default = false,
})

maneuver.define("move", {
  doc = "Moves up to full Move, and nothing else.",
  doc_ja = "移動力いっぱいまで移動する",
  name_ja = "移動",
  moves = { share = 1, circles = true, sprints = true },
  movement = "forward",
  asks_meters = true,
  perform = function(act) act.actor.running = act.movement == "forward" end,
})

rule.after("maneuver.lapse", function(turn)
  if turn.action ~= "move" then turn.unit.running = false end
end)

-- A step may come after the action instead of before it.

question("late_step", {
  doc = "Whether to take the step that the movement `after` kept.",
  doc_ja = "「行動の後で」に残したステップを行うかどうか",
  kind = "action",
  en = "Does {unit} take the step now?",
  ja = "{unit}はここでステップしますか？",
})

rule.define("maneuver.step", {
  doc = "Runs after a step that comes after the action.",
  doc_ja = "行動後のステップ：「行動の後で」に残したステップが済んだ後に呼ばれる。",
}, function() end)
rule.define("maneuver.step.moves", {
  doc = "How a step after the action lets a fighter move.",
  doc_ja = "行動後の動き方：「行動の後で」に残したステップで、どう動けるかを返す。",
  returns = "table",
}, function()
  return { step = true }
end)

action("step", {
  doc = "Takes the step that the movement `after` kept for later.",
  doc_ja = "「行動の後で」に残したステップを行う",
  timing = "late_step",
  refusal = common.unable_refusal,
  args = maneuver.movement_arguments({ moves = { step = true } }),
  step = function(act) queue("movement.start", act) end,
})
