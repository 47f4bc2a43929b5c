-- Posture (姿勢に関する補追), and falling (転倒).
-- 姿勢と転倒。
local common = require("common")
local maneuver = require("maneuver")

local POSTURES = { "standing", "crouching", "kneeling", "sitting", "crawling", "lying" }

sheet("posture", {
  doc = "The posture that the fighter starts in.",
  doc_ja = "開始時の姿勢",
  values = POSTURES, default = "standing",
})
field("posture", { doc = "The fighter's posture.", doc_ja = "今の姿勢", values = POSTURES })

rule.define("posture.defense", {
  doc = "What a fighter's posture adds to every defense.",
  doc_ja = "姿勢の防御修正：姿勢によって、すべての能動防御に加わる修正を返す。",
  returns = "integer",
}, function(unit)
  if unit.posture == "standing" then return 0 end
  return -3
end)

local MELEE = { standing = 0, crouching = -2, kneeling = -2, sitting = -2, crawling = -4, lying = -4 }

rule.define("posture.attack", {
  doc = "What a fighter's posture adds to its melee attacks.",
  doc_ja = "姿勢の命中修正：姿勢によって、自分の白兵攻撃に加わる修正を返す。",
  returns = "integer",
}, function(unit)
  return MELEE[unit.posture]
end)

rule.define("posture.target", {
  doc = "What a fighter's posture adds to ranged attacks on that fighter.",
  doc_ja = "目標の姿勢の修正：目標の姿勢によって、射撃の命中判定に加わる修正を返す。",
  returns = "integer",
}, function(unit)
  if unit.posture == "standing" then return 0 end
  return -2
end)

rule.define("posture.movement_refusal", {
  doc = "Why { unit, meters, turns, circles } is too much for a fighter who is not standing.",
  doc_ja = "姿勢で動けない理由：立っていないユニットにその移動が無理なとき、その理由を返す。",
  returns = "reason",
}, function(move)
  local posture = move.unit.posture
  if posture == "sitting" and (move.meters > 0 or move.turns or move.circles) then
    return {
      en = "{actor} is sitting, and cannot move, step or turn; change_posture first",
      ja = "{actor}は座っているため、移動もステップもできません",
    }
  end
  local moves_and_turns = move.meters > 0 and move.turns
  if move.circles or move.meters > 1 or moves_and_turns then
    return {
      en = "{actor} is {posture}, and can either move 1 m or turn; stand up first",
      ja = "{actor}は「{posture}」状態のため、1mの移動か向き変更のどちらかしかできません",
      posture = posture,
    }
  end
end)

rule.define("posture.refusal", {
  doc = "Why { unit } cannot take a `posture`, whether by Change Posture, in place of a step, or as a free action.",
  doc_ja = "姿勢を取れない理由：姿勢変更、ステップの代わり、戦闘行動を使わない動作のどの場合も、その姿勢になれない理由を返す。",
  returns = "reason",
}, function(change)
  local upright = change.posture == "standing" or change.posture == "crouching"
  if change.unit.posture == "lying" and upright then
    return {
      en = "{actor} is lying, and has to get to kneeling first",
      ja = "{actor}は伏せています。先に膝立ちになってください",
    }
  end
end)

rule.define("posture.take", {
  doc = "Puts { unit } in a `posture` of its own choice.",
  doc_ja = "姿勢の切り替え：ユニットを、自分で選んだ姿勢にする。",
}, function(change)
  change.unit.posture = change.posture
  emit("posture", change)
end)

rule.define("unit.fall", {
  doc = "A fighter falls: it is lying, and drops what it holds, but not a strapped shield.",
  doc_ja = "転倒：伏せの姿勢になり、腕に固定した盾以外の、手に持っている物を落とす。",
}, function(unit)
  if unit.posture ~= "lying" then emit("fall", { unit = unit }) end
  unit.posture = "lying"
  for _, hand in ipairs({ "main_hand", "off_hand" }) do
    local item = unit[hand]
    local is_strapped_on = item and item == unit.shield and item.strapped
    if item and not is_strapped_on then rule.call("item.drop", { item = item }) end
  end
end)

-- Change Posture (姿勢変更)

question("posture", {
  doc = "The posture to change to.",
  doc_ja = "どの姿勢に変えるか",
  values = POSTURES,
  en = "Which posture does {unit} take?",
  ja = "{unit}はどの姿勢になりますか？",
})

local function change_refusal(act)
  if act.posture == act.actor.posture then
    return { en = "{actor} is {posture} already", ja = "{actor}はすでに「{posture}」状態です" }
  end
  return common.ask_refusal("posture.refusal", { unit = act.actor, posture = act.posture })
end

maneuver.define("change_posture", {
  doc = "Takes another posture. From lying, the way up is by kneeling.",
  doc_ja = "姿勢を変える（伏せから立つには膝立ちを経る）",
  name_ja = "姿勢変更",
  args = { { question = "posture", refusal = change_refusal } },
  movement = "none",
  perform = function(act) rule.call("posture.take", { unit = act.actor, posture = act.posture }) end,
})

--- Declares an action that changes the posture `from` one `to` another, and takes no maneuver.
local function free_change(name, about)
  local from, to = about.from, about.to
  action(name, {
    doc = about.doc,
    doc_ja = about.doc_ja,
    refusal = function(act)
      if not common.able(act.actor) then return common.unable_refusal(act) end
      if act.actor.posture ~= from then
        return {
          en = "{actor} is not {from}; use change_posture",
          ja = "{actor}は「{from}」状態ではありません。姿勢変更を行ってください",
          from = from,
        }
      end
      return common.ask_refusal("posture.refusal", { unit = act.actor, posture = to })
    end,
    step = function(act) rule.call("posture.take", { unit = act.actor, posture = to }) end,
  })
end

free_change("crouch", {
  doc = "Crouches from standing. It takes no maneuver.",
  doc_ja = "立った姿勢からしゃがむ（戦闘行動を使わない）",
  from = "standing",
  to = "crouching",
})

free_change("rise", {
  doc = "Stands up from a crouch. It takes no maneuver.",
  doc_ja = "しゃがんだ姿勢から立つ（戦闘行動を使わない）",
  from = "crouching",
  to = "standing",
})
