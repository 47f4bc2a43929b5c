-- The course of a fight. What the game calls a turn (ターン) is a round here: everyone acts once.
-- 戦闘の流れ。
local common = require("common")

schedule {
  joining = "unit.join",
  opening = { "fight.check" },
  round = {
    "phase.setup", "fight.check", "setup.delay",
    { "phase.main", "phase.cleanup", "fight.check" }, -- for each unit, in turn order
    "phase.end", "fight.check",
  },
  initiative = {
    "order.players_always", "order.reflex", "order.delay", "order.real_reflex",
    "order.players_on_reflex_tie", "order.will", "order.hp", "order.players_on_tie",
  },
  takes_turn = "unit.active",
  after_action = "action.done",
  closing = { "fight.close" },
  status = "unit.status",
}

rule.define("unit.join", {
  doc = "Readies a unit as it enters the fight.",
  doc_ja = "戦闘への参加：戦闘に加わるユニットの状態を整える。",
}, function(unit)
  rule.call("engagement.place", unit)
  unit.down = unit.dead or unit.hp == 0
end)

-- Setup phase (セットアップフェイズ)

field("delayed", {
  doc = "The unit acts last this round (遅延).",
  doc_ja = "このターンは行動を遅延している",
  default = false, reset = "round",
})

question("delay", {
  doc = "Whether to act last this round.",
  doc_ja = "このターンの行動を遅延するかどうか",
  default = false,
  en = "Does {unit} delay and act last?",
  ja = "{unit}は行動を遅延しますか？",
  gather = { en = "Who delays and acts last?", ja = "行動を遅延するのは誰ですか？" },
})

rule.define("phase.setup", {
  doc = "Begins a round. Downed units that were healed stand up.",
  doc_ja = "セットアップフェイズ：ターンを始め、HPが回復した戦闘不能のユニットを復帰させる。",
}, function()
  for _, unit in ipairs(fight.units()) do
    if rule.call("unit.returning", unit) then rule.call("unit.stand", unit) end
  end
  rule.call("auto.open", { trigger = "setup" })
end)

rule.define("setup.delay", {
  doc = "Everyone says at the same moment whether they delay.",
  doc_ja = "遅延の宣言：行動を遅延するかどうかを、全員が同時に宣言する。",
}, function()
  local delaying = lists.filter(fight.units(), function(unit) return common.active(unit) and ask("delay", unit) end)
  for _, unit in ipairs(delaying) do
    unit.delayed = true
    emit("delay", { unit = unit })
  end
end)

-- Turn order: the highest number acts first, and each rule breaks the ties of the one before.

option.define("players_first", {
  doc = "When players go before the GM's units: on a full tie, on any tie in Reflex, always, or never.",
  doc_ja = "PCが先に動く条件。「同値」は反射、心力、HPがすべて同値のとき",
  values = { "tie", "reflex_tie", "always", "never" },
  default = "tie",
})

local function order(name, about, key)
  rule.define("order." .. name, { doc = about.doc, doc_ja = about.doc_ja, returns = "number" }, key)
end

--- 1 for a player's unit if the option players_first is set to `when`, and otherwise 0.
local function player_first(unit, when)
  if option.get("players_first") == when and unit.player then return 1 end
  return 0
end

order("players_always", {
  doc = "Players who do not delay go first, if the option says always.",
  doc_ja = "行動順（常にPC優先）：オプション「PC優先」が「常時」なら、遅延していないPCが先に動く。",
}, function(unit)
  if unit.delayed then return 0 end
  return player_first(unit, "always")
end)
order("reflex", {
  doc = "Higher Reflex goes first; a unit that delays counts as 0.",
  doc_ja = "行動順（反射）：反射の高い順に動き、遅延したユニットは反射を0として扱う。",
}, function(unit)
  if unit.delayed then return 0 end
  return unit.reflex
end)
order("delay", {
  doc = "A unit whose Reflex really is 0 still goes before the units that delay.",
  doc_ja = "行動順（遅延）：もともと反射が0のユニットは、遅延したユニットより先に動く。",
}, function(unit)
  if unit.delayed then return 0 end
  return 1
end)
order("real_reflex", {
  doc = "Units that delay compare their real Reflex.",
  doc_ja = "行動順（遅延どうし）：遅延したユニットどうしは、本来の反射で比べる。",
}, function(unit)
  if unit.delayed then return unit.reflex end
  return 0
end)
order("players_on_reflex_tie", {
  doc = "Players win a tie in Reflex, if the option says so.",
  doc_ja = "行動順（反射が同値）：オプション「PC優先」が「反射が同値」なら、反射が並んだときにPCが先に動く。",
}, function(unit)
  return player_first(unit, "reflex_tie")
end)
order("will", {
  doc = "Then higher Will goes first.",
  doc_ja = "行動順（心力）：ここまでで並んだら、心力の高いほうが先に動く。",
}, function(unit) return unit.will end)
order("hp", {
  doc = "Then lower HP goes first.",
  doc_ja = "行動順（HP）：心力も並んだら、残りのHPが少ないほうが先に動く。",
}, function(unit) return -unit.hp end)
order("players_on_tie", {
  doc = "Then players go first.",
  doc_ja = "行動順（すべて同値）：オプション「PC優先」が「同値」なら、HPまで並んだときにPCが先に動く。",
}, function(unit) return player_first(unit, "tie") end)

-- Main, cleanup and end phases (メインフェイズ、クリンナップフェイズ、エンドフェイズ)

question("minor", {
  doc = "The minor action (マイナーアクション).",
  doc_ja = "マイナーアクションで何をするか",
  kind = "action",
  en = "{unit}'s minor action?",
  ja = "{unit}のマイナーアクションは？",
})

question("major", {
  doc = "The major action (メジャーアクション), which may be spent on a minor one.",
  doc_ja = "メジャーアクションで何をするか。マイナーアクションの行動も選べる",
  kind = "action",
  includes = "minor",
  en = "{unit}'s major action?",
  ja = "{unit}のメジャーアクションは？",
})

question("target", {
  doc = "Whom to attack, engage, or use an art on.",
  doc_ja = "攻撃、接敵、戦技の対象",
  kind = "unit",
  en = "{unit}'s target ({action})?",
  ja = "{unit}の対象は？（{action}）",
})

rule.define("phase.main", {
  doc = "A unit takes one minor action, then one major action.",
  doc_ja = "メインフェイズ：マイナーアクション、メジャーアクションの順に1回ずつ行う。",
}, function(unit)
  emit("turn", { unit = unit })
  offer("minor", unit)
  offer("major", unit)
end)

rule.define("action.done", {
  doc = "Runs after every action, and after any counter to it.",
  doc_ja = "行動後の処理：行動が1つ終わるたびに、その突き返しまで済んでから呼ばれる。",
}, function()
  rule.call("fight.check")
  for _, unit in ipairs(fight.units()) do
    if unit.overdrive then queue("overdrive.between_actions", unit) end
  end
end)

rule.define("phase.cleanup", {
  doc = "Follows each unit's main phase.",
  doc_ja = "クリンナップフェイズ：各ユニットのメインフェイズの後に行う。",
}, function(unit)
  rule.call("auto.open", { trigger = "cleanup", source = unit })
end)

rule.define("phase.end", {
  doc = "Ends a round. The focus penalty and reflex dice reset after it.",
  doc_ja = "エンドフェイズ：ターンを終え、その後で連続ターゲット補正と反射ダイスが元に戻る。",
}, function()
  rule.call("auto.open", { trigger = "end" })
end)

-- The end of the fight

rule.define("fight.check", {
  doc = "Ends the fight when at most one side has anyone standing or about to return.",
  doc_ja = "決着の確認：戦えるユニットか復帰を待つユニットのいる陣営が1つ以下になったら、戦闘を終える。",
}, function()
  rule.call("soul.abandoned")
  local side
  for _, unit in ipairs(fight.units()) do
    if unit.side ~= side and (common.active(unit) or rule.call("unit.returning", unit)) then
      -- A second side is still in the fight.
      if side then return end
      side = unit.side
    end
  end
  fight.finish(side)
end)

rule.define("fight.close", {
  doc = "After the fight, overdrive ends and the downed recover.",
  doc_ja = "戦闘後の処理：励起を解き、戦闘不能のユニットの修復を行う。",
}, function()
  for _, unit in ipairs(fight.units()) do
    if unit.overdrive then rule.call("overdrive.release", unit) end
    if unit.down and not unit.dead and common.mech_grade(unit) then queue("recovery", unit) end
  end
end)
