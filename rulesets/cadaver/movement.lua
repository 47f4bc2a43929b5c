-- Movement (移動). There are no distances: units that share a number are in one engagement (接敵).
-- 移動と接敵。
local common = require("common")

sheet("engagement", {
  doc = "Units with the same number start engaged. By default, each side stands together, apart from the rest.",
  doc_ja = "同じ番号のユニットは接敵した状態で始まる。省略すると陣営ごとに固まる",
  min = 1,
  max = 999,
})

field("engagement", {
  doc = "The number of the engagement that the unit is in. It is 0 until the fight opens.",
  doc_ja = "今いる接敵範囲の番号。戦闘が始まるまでは0",
  bookkeeping = true,
})

rule.define("engagement.empty", {
  doc = "The lowest number of an empty engagement.",
  doc_ja = "空いている接敵範囲：誰もいない接敵範囲のうち、いちばん小さい番号を返す。",
  returns = "integer",
}, function()
  local taken = {}
  for _, unit in ipairs(fight.units()) do taken[unit.engagement] = true end
  local number = 1
  while taken[number] do number = number + 1 end
  return number
end)

rule.define("engagement.place", {
  doc = "Places a unit whose sheet names no engagement. It joins any allies whose sheets name none either.",
  doc_ja = "初期配置：シートに接敵範囲のないユニットを、同じく指定のない味方と一緒に置く。",
}, function(unit)
  if unit.engagement > 0 then return end
  for _, ally in ipairs(fight.units()) do
    if ally.side == unit.side and not ally.sheet.engagement and ally.engagement > 0 then
      unit.engagement = ally.engagement
      return
    end
  end
  unit.engagement = rule.call("engagement.empty")
end)

rule.define("movement.refusal", {
  doc = "Why an act's actor cannot go anywhere. The actions engage, move and withdraw all consult this rule.",
  doc_ja = "動けない理由：接敵、移動、離脱のどれもできないとき、その理由を返す。",
  returns = "reason",
}, function(act)
  return common.mech_refusal(act.actor)
end)

local function move_refusal(act)
  local refusal = rule.call("movement.refusal", act)
  if refusal then return refusal end
  if #common.engaged_foes(act.actor) > 0 then
    return {
      en = "{actor} is engaged with a foe and cannot simply move; withdraw first, with a major action",
      ja = "{actor}は敵と接敵しているため移動できません。先にメジャーアクションで離脱してください",
    }
  end
end

action("engage", {
  doc = "Moves into another unit's engagement.",
  doc_ja = "ほかのユニットのいる接敵範囲に入る",
  timing = "minor",
  refusal = move_refusal,
  args = {
    {
      question = "target",
      refusal = function(act)
        if act.target.engagement == act.actor.engagement then
          return {
            en = "{actor} is already in {target}'s engagement; name a unit that stands elsewhere",
            ja = "{actor}はすでに{target}と同じ接敵範囲にいます",
          }
        end
      end,
    },
  },
  step = function(act)
    act.actor.engagement = act.target.engagement
    local event_id = act.target.side == act.actor.side and "regroup" or "engage"
    emit(event_id, { unit = act.actor, target = act.target })
  end,
})

action("move", {
  doc = "Moves away from allies and the downed, to empty ground.",
  doc_ja = "味方や戦闘不能のユニットから離れ、誰もいない場所へ移る",
  timing = "minor",
  refusal = function(act)
    local refusal = move_refusal(act)
    if refusal then return refusal end
    local here = lists.filter(fight.units(), function(unit) return unit.engagement == act.actor.engagement end)
    if #here == 1 then
      return {
        en = "{actor} already stands alone; to join someone, engage",
        ja = "{actor}はすでに単独です。誰かに近づくには「接敵」を使います",
      }
    end
  end,
  step = function(act)
    act.actor.engagement = rule.call("engagement.empty")
    emit("move", { unit = act.actor })
  end,
})

action("withdraw", {
  doc = "Breaks away from foes (離脱), with no roll and no free hit, and ends alone.",
  doc_ja = "判定なしで敵から離れ、単独になる",
  timing = "major",
  refusal = function(act)
    local refusal = rule.call("movement.refusal", act)
    if refusal then return refusal end
    if #common.engaged_foes(act.actor) == 0 then
      return {
        en = "{actor} is engaged with no foe; move or engage instead",
        ja = "{actor}は敵と接敵していません。通常の移動で足ります",
      }
    end
  end,
  step = function(act)
    act.actor.engagement = rule.call("engagement.empty")
    emit("withdraw", { unit = act.actor })
  end,
})
