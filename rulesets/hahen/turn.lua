-- The course of a fight: the turn order, and what every maneuver (戦闘行動) has in common.
-- 戦闘の流れ：行動順と、すべての戦闘行動に共通する処理。
--
-- A fighter's turn lasts from choosing one maneuver to choosing the next, so a field with
-- reset = "turn" counts what it does in the other fighters' turns too.
local common = require("common")
local maneuver = require("maneuver")

schedule {
  joining = "unit.join",
  opening = { "fight.check" },
  round = { { "turn.begin" }, "fight.check" },
  initiative = { "order.speed", "order.dx", "order.lot" },
  takes_turn = "unit.takes_turn",
  after_action = "fight.check",
  status = "unit.status",
}

rule.define("unit.join", {
  doc = "Readies a fighter as it enters the fight. Other sections hook this rule.",
  doc_ja = "戦闘への参加：戦闘に加わるユニットの状態を整える（ほかのルールがここにフックを付ける）。",
}, function(unit)
  rule.call("order.draw", unit)
end)

rule.define("fight.check", {
  doc = "Ends the fight when at most one side has a conscious fighter present.",
  doc_ja = "決着の確認：意識のあるユニットが戦場に残る陣営が1つ以下になったら、戦闘を終える。",
}, function()
  local standing = lists.filter(fight.units(), common.active)
  local side = standing[1] and standing[1].side
  local opponent = lists.find(standing, function(unit) return unit.side ~= side end)
  if not opponent then fight.finish(side) end
end)

-- Turn order: the highest number acts first, and each rule breaks the ties of the one before.

field("lot", {
  doc = "The place that the fighter drew among the fighters with the same Basic Speed and DX.",
  doc_ja = "基本反応速度も敏捷力も同値の者の中で、くじで決まった順番",
  bookkeeping = true,
})

rule.define("order.speed", {
  doc = "Higher Basic Speed goes first.",
  doc_ja = "行動順（基本反応速度）：基本反応速度の高いほうが先に動く。",
}, function(unit) return unit.speed end)
rule.define("order.dx", {
  doc = "Then higher DX goes first.",
  doc_ja = "行動順（敏捷力）：基本反応速度が同値なら、敏捷力の高いほうが先に動く。",
}, function(unit) return unit.dx end)
rule.define("order.lot", {
  doc = "Then the lots decide.",
  doc_ja = "行動順（くじ）：敏捷力も同値なら、くじで決まった順に動く。",
}, function(unit) return -unit.lot end)

rule.define("order.draw", {
  doc = "A newcomer rolls once for its place among the fighters that it ties with.",
  doc_ja = "行動順のくじ引き：新しく加わったユニットが1回振り、同値の者の中での順番を決める。",
}, function(unit)
  local tied = lists.filter(fight.units(), function(other)
    return other.lot > 0 and other.speed == unit.speed and other.dx == unit.dx
  end)
  table.sort(tied, function(a, b) return a.lot < b.lot end)
  local place = 1
  if #tied > 0 then
    place = roll.faces("order", 1, #tied + 1)[1]
    emit("lot", { unit = unit, place = place, tied = #tied + 1 })
  end
  table.insert(tied, place, unit)
  for lot, other in ipairs(tied) do other.lot = lot end
end)

-- A turn

question("maneuver", {
  doc = "The maneuver of this turn.",
  doc_ja = "このターンの戦闘行動",
  kind = "action",
  default = "do_nothing",
  whole_turn = true,
  en = "{unit}'s maneuver?",
  ja = "{unit}の戦闘行動は？",
})

question("target", {
  doc = "Whom a maneuver or contest is against.",
  doc_ja = "戦闘行動や勝負の目標",
  kind = "unit",
  en = "{unit}'s target ({action})?",
  ja = "{unit}の目標は？（{action}）",
})

rule.define("unit.takes_turn", {
  doc = "Whether a fighter gets a turn.",
  doc_ja = "ターンが来るか：そのユニットに自分のターンが回ってくるかどうかを返す。",
  returns = "boolean",
}, common.active)

rule.define("maneuver.refusal", {
  doc = "Why { unit } cannot take the maneuver `action`. Every maneuver but Do Nothing consults this rule.",
  doc_ja = "行動を選べない理由：その戦闘行動を選べない理由を返す（「何もしない」以外のすべてが従う）。",
  returns = "reason",
}, function(_choice) end)

rule.define("turn.begin", {
  doc = "A fighter chooses one maneuver.",
  doc_ja = "戦闘行動の選択：このターンに行う戦闘行動を1つ選ぶ。",
}, function(unit)
  emit("turn", { unit = unit })
  offer("maneuver", unit)
end)

-- The subject of these rules is the `act`: { action, actor } and the maneuver's arguments. A Wait's
-- response has `interrupts`, and is part of the turn that waited.

rule.define("maneuver.begin", {
  doc = "Begins a fighter's new turn. Other sections hook it to apply shock, for example.",
  doc_ja = "ターンの開始：ユニットの新しいターンを始める（衝撃の適用などは、ここにフックを付けて行う）。",
}, function(act)
  act.actor.unaware = false
end)

rule.define("maneuver.run", {
  doc = "The fighter moves, carries out the maneuver, and ends it.",
  doc_ja = "戦闘行動の進行：移動、戦闘行動の実行、終了の処理を順に行う。",
}, function(act)
  if not common.active(act.actor) then return end
  if act.target then act.started_behind = rule.call("flank.behind", act) end
  queue("movement.start", act)
  queue("maneuver.end", act)
end)

rule.define("maneuver.end", {
  doc = "Runs after a maneuver and everything that the maneuver set off.",
  doc_ja = "戦闘行動の終了：戦闘行動と、それが引き起こした処理がすべて済んだ後に呼ばれる。",
}, function(act)
  if act.action ~= "wait" then rule.call("maneuver.lapse", { unit = act.actor, action = act.action }) end
end)

rule.define("maneuver.lapse", {
  doc = "Other sections hook this to end what { unit } built up and its `action` did not renew, such as an aim.",
  doc_ja = "積み重ねの失効：狙いなど、今回の戦闘行動で続けなかった積み重ねを、ここに付けたフックで終わらせる。",
}, function(_lapse) end)

maneuver.define("do_nothing", {
  doc = "Does nothing. A stunned fighter can take no other maneuver.",
  doc_ja = "何もしない（朦朧状態ではこれだけ）",
  name_ja = "何もしない",
  while_unable = true,
  perform = function(act)
    if common.able(act.actor) then emit("do_nothing", { unit = act.actor }) end
  end,
})
