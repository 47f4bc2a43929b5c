-- Injury (負傷): losing HP, reeling, fatigue and shock. stun.lua has major wounds.
-- 負傷：HPの減少、ふらつき、疲労、衝撃。
local common = require("common")

local LEAST_HP = -999999999

field("hp", {
  doc = "Hit points left. They can go below 0.",
  doc_ja = "残りのHP。0を下回ることもある",
  min = LEAST_HP, max = "hp", reset = "session",
})
field("fp", { doc = "Fatigue points left.", doc_ja = "残りの疲労点", min = LEAST_HP, max = "fp", reset = "session" })

rule.define("injury.take", {
  doc = "{ unit } loses an `amount` of HP, with all that follows.",
  doc_ja = "負傷：HPを減らし、それに続く判定や状態の変化を起こす。",
}, function(wound)
  local unit, before = wound.unit, wound.unit.hp
  unit.hp = math.max(LEAST_HP, before - wound.amount)
  emit("hp_lost", { unit = unit, from = before, to = unit.hp })
  rule.call("shock.add", wound)
  -- The log tells of reeling when it begins, unless the fighter has fallen as far as a death roll.
  if rule.call("injury.reeling", unit) then
    local was_reeling = 3 * before < unit.sheet.hp
    if not was_reeling and unit.hp > -unit.sheet.hp then emit("reeling", { unit = unit }) end
  end
  rule.call("death.check", { unit = unit, before = before })
  if rule.call("injury.major", wound) then queue("knockdown.roll", unit) end
  queue("injury.settle", unit)
end)

rule.define("injury.settle", {
  doc = "Runs after the rolls that an injury calls for.",
  doc_ja = "負傷の判定後の処理：負傷に伴う判定がすべて済んだ後に呼ばれる。",
}, function(unit)
  if common.active(unit) then rule.call("unit.hurt", unit) end
end)

rule.define("unit.hurt", {
  doc = "Runs when an injured fighter is still conscious. Other sections hook this to spoil an aim, for example.",
  doc_ja = "負傷による中断：負傷しても意識があるときに呼ばれる（狙いの中断などは、ここにフックを付けて行う）。",
}, function(_unit) end)

rule.define("injury.reeling", {
  doc = "Whether a fighter is below a third of its HP, at half Move and Dodge.",
  doc_ja = "ふらつき：HPが最大値の3分の1を下回り、移動力と「よけ」が半分になっているかどうかを返す。",
  returns = "boolean",
}, function(unit)
  return 3 * unit.hp < unit.sheet.hp
end)

rule.define("fatigue.very_tired", {
  doc = "Whether a fighter is below a third of its FP, which halves Move and Dodge. Reeling halves them again.",
  doc_ja = "ひどい疲労：疲労点が最大値の3分の1を下回り、移動力と「よけ」が半分になっているかどうかを返す（ふらつきと重なると、さらに半分）。",
  returns = "boolean",
}, function(unit)
  return 3 * unit.fp < unit.sheet.fp
end)

question("amount", {
  doc = "The HP that the GM takes away.",
  doc_ja = "GMが減らすHP",
  min = 1,
  en = "How many HP does {unit} lose?",
  ja = "{unit}は何点の負傷を受けますか？",
})

action("injure", {
  doc = "The GM deals an injury, past any DR, with all that follows. It takes no maneuver.",
  doc_ja = "GMが防護点を無視して負傷を与え、続く判定も行う（戦闘行動を使わない）",
  args = {
    {
      question = "amount",
      options = function() return { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 } end,
      refusal = function(act)
        if act.amount < 1 or act.amount > 99999 then
          return { en = "an injury is from 1 to 99999 HP", ja = "負傷は1〜99999点にしてください" }
        end
      end,
    },
  },
  step = function(act) rule.call("injury.take", { unit = act.actor, amount = act.amount }) end,
})

-- Shock (衝撃)

field("hurt", {
  doc = "The HP that the fighter has lost since its turn began, as far as they count towards shock.",
  doc_ja = "自分のターンが始まってから失ったHPのうち、衝撃に数える分",
  bookkeeping = true,
})
field("shock", {
  doc = "The penalty to DX, IQ and their skills in this turn.",
  doc_ja = "このターン、敏捷力と知力、それらが基準の技能に受けるペナルティ",
})

--- How many HP a fighter must lose for each point of shock.
local function hp_per_point(unit)
  return math.max(1, math.floor(unit.sheet.hp / 10))
end

rule.define("shock.limit", {
  doc = "The worst shock that a fighter can suffer.",
  doc_ja = "衝撃の上限：衝撃で受けるペナルティの上限を返す。",
  returns = "integer",
}, function(_unit)
  return 4
end)

rule.define("shock.add", {
  doc = "Counts the injury { unit, amount } towards the shock of the fighter's next turn.",
  doc_ja = "衝撃の蓄積：受けた負傷を、次のターンの衝撃に数える。",
}, function(wound)
  local unit = wound.unit
  unit.hurt = math.min(unit.hurt + wound.amount, rule.call("shock.limit", unit) * hp_per_point(unit))
end)

rule.after("maneuver.begin", function(act)
  local unit = act.actor
  unit.shock = math.floor(unit.hurt / hp_per_point(unit))
  unit.hurt = 0
end)
