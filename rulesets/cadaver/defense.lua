-- The defense roll (防御判定): the focus penalty (連続ターゲット補正) and reflex dice (反射ダイス).
-- 防御判定と、連続ターゲット補正、反射ダイス。
local common = require("common")

--- The defender's `check` in a clash: see check.lua.
local function check_of(clash)
  return {
    unit = clash.target,
    stat = common.rolled_stat(clash.target, clash.stat),
    purpose = "defense",
    weapon = clash.weapon,
    opponent = clash.attacker,
    score = clash.score,
  }
end

-- Focus penalty

option.define("minion_focus", {
  doc = "How far the focus penalty lowers a minion's fixed score.",
  doc_ja = "連続ターゲット補正でエネミーの固定値がどこまで下がるか。「なし」は下がらない",
  values = { "to_one", "to_zero", "none" },
  default = "to_one",
})

field("focus", {
  doc = "How many attacks the unit has faced this round.",
  doc_ja = "このターンに攻撃を受けた回数",
  reset = "round",
})

rule.define("focus.penalty", {
  doc = "The dice that a defense loses: one for each earlier attack this round.",
  doc_ja = "連続ターゲット補正：このターンにすでに受けた攻撃1回につき1個、防御判定から減るダイスの数を返す。",
  returns = "integer",
}, function(check)
  if check.unit.kind == "minion" and option.get("minion_focus") == "none" then return 0 end
  return check.unit.focus
end)

rule.define("focus.floor", {
  doc = "The fewest dice that the focus penalty can leave a defense with.",
  doc_ja = "防御ダイスの最低値：連続ターゲット補正を受けても、防御判定に必ず残るダイスの数を返す。",
  returns = "integer",
}, function(check)
  if check.unit.kind ~= "minion" then return 1 end
  if option.get("minion_focus") == "to_zero" then return 0 end
  return math.min(1, check.unit[check.stat])
end)

rule.define("defense.pool", {
  doc = "The defender's own dice, after the focus penalty and its floor.",
  doc_ja = "防御判定のダイス数：連続ターゲット補正と最低値を適用した、防御側自身のダイス数を返す。",
  returns = "modifiers",
}, function(check)
  local pool = rule.call("pool.base", check)
  if common.on_foot(check.unit) then return pool end
  pool:add("focus", -rule.call("focus.penalty", check))
  return pool:add("floor", math.max(0, rule.call("focus.floor", check) - pool.total))
end)

-- Reflex dice

local function full_reflex_cap(unit)
  if unit.kind == "minion" then return 0 end
  return unit.reflex
end

field("reflex_cap", {
  doc = "The unit's reflex dice for each round. Recovery lowers this cap; an injury to Reflex does not.",
  doc_ja = "1ターンに使える反射ダイス。戦闘後の修復で減るが、反射への痛打では減らない",
  default = full_reflex_cap,
  reset = "session",
})

field("reflex_spent", {
  doc = "The reflex dice that the unit has used this round.",
  doc_ja = "このターンに使った反射ダイスの数",
  reset = "round",
})

question("reflex_dice", {
  doc = "How many reflex dice to add to the coming defense.",
  doc_ja = "この防御判定に足す反射ダイスの数",
  default = 0,
  en = "How many reflex dice does {unit} add against {opponent}?",
  ja = "{unit}は{opponent}の攻撃に反射ダイスをいくつ使いますか？",
})

rule.define("reflex.left", {
  doc = "The reflex dice that a unit still holds.",
  doc_ja = "残りの反射ダイス：このターンにまだ使える反射ダイスの数を返す。",
  returns = "integer",
}, function(unit)
  return math.max(0, unit.reflex_cap - unit.reflex_spent)
end)

rule.define("reflex.spend", {
  doc = "Asks for reflex dice before a defense, and takes them.",
  doc_ja = "使う反射ダイス：防御判定の前に反射ダイスをいくつ足すかを尋ね、その分を消費する。",
  returns = "integer",
}, function(check)
  local unit = check.unit
  local left = rule.call("reflex.left", unit)
  if left == 0 then return 0 end
  local spent = ask("reflex_dice", unit, { max = math.min(left, 999), about = check })
  unit.reflex_spent = unit.reflex_spent + spent
  return spent
end)

-- The roll

rule.define("defense.declare", {
  doc = "The defender says how many extra dice it adds, before it rolls.",
  doc_ja = "追加ダイスの宣言：防御側が、振る前に足すダイスの数を宣言する。",
}, function(clash)
  local check = check_of(clash)
  check.reflex_dice = rule.call("reflex.spend", check)
  clash.reflex_dice = check.reflex_dice
  clash.bond_dice = rule.call("bond.spend", check)
end)

rule.define("defense.score", {
  doc = "Rolls the defense. Reflex and bond dice come on top of the floor.",
  doc_ja = "防御判定の達成値：最低値を適用した後のダイスに、反射ダイスと絆ダイスを足して振る。",
  returns = "integer",
}, function(clash)
  local check = check_of(clash)
  check.pool = rule.call("defense.pool", check)
    :add("reflex_dice", clash.reflex_dice)
    :add("bond_dice", clash.bond_dice)
  if not common.on_foot(clash.target) then clash.target.focus = clash.target.focus + 1 end
  return rule.call("pool.score", check)
end)
