-- The character sheet: what an encounter says about a unit, and the stats that a fight can change.
local common = require("common")
local lasting = require("lasting")

sheet("kind", {
  doc = "What the unit is. A driver, a squad and a soul fight on foot (生身戦).",
  doc_ja = "ユニットの種別。御者、部隊、魂魄は生身戦を行う",
  values = { "mech", "boss", "beast", "minion", "driver", "squad", "soul" },
  default = "mech",
  check = function(unit)
    local first = fight.units()[1]
    if common.on_foot(unit) ~= common.on_foot(first) then
      return {
        en = ("%s is a %s and %s is a %s, but a mech against a person is no fight; "
          .. 'give troops that face a mech kind = "minion"'):format(unit.name, unit.kind, first.name, first.kind),
        ja = ("%sと%sは片方だけが生身なので、戦闘になりません。"
          .. '神骸騎と戦う兵には 種別 = "エネミー" と書いてください'):format(unit.name, first.name),
      }
    end
  end,
})

sheet("player", {
  doc = "A player runs the unit, which can break a tie in the turn order.",
  doc_ja = "プレイヤーが動かすユニット。行動順が同値のときに優先できる",
  default = false,
})

local function stat(name, doc, doc_ja, required)
  sheet(name, { doc = doc, doc_ja = doc_ja, min = 0, max = 999, default = 0, required = required })
end

local function has_driver(unit) return unit.kind ~= "soul" end

-- The Soul (魂魄).
stat("body", "Body (肉体).", "魂魄の能力値「肉体」", function(unit) return common.mech_grade(unit) or unit.kind == "soul" end)
stat("technique", "Technique (技術).", "魂魄の能力値「技術」", common.mech_grade)
stat("magic", "Magic (魔力).", "魂魄の能力値「魔力」", common.mech_grade)
stat("will", "Will (心力).", "魂魄の能力値「心力」", common.mech_grade)

-- The Driver (御者). A minion's Melee and Shooting are fixed scores, not dice.
stat("melee", "Melee (白兵).", "御者の能力値「白兵」。エネミーでは固定の達成値", has_driver)
stat("shooting", "Shooting (射撃).", "御者の能力値「射撃」。エネミーでは固定の達成値", has_driver)
stat("reflex", "Reflex (反射).", "御者の能力値「反射」。行動順と反射ダイスの数を決める", has_driver)

sheet("hp", {
  doc = "Hit points.",
  doc_ja = "HPの最大値",
  min = 1,
  max = 99999,
  default = 1,
  required = function(unit) return not common.on_foot(unit) end,
})

sheet("lp", {
  doc = "Life points: what the Soul has left to give in overdrive.",
  doc_ja = "LPの最大値。励起中はダメージでLPが減る",
  min = 0,
  max = 99999,
  default = 0,
  required = common.mech_grade,
  check = function(unit)
    if unit.kind == "minion" and unit.sheet.lp > 0 then
      return { en = "a minion has no LP; remove lp", ja = "エネミーにLPはありません。「LP」を消してください" }
    end
  end,
})

sheet("bond", {
  doc = "Bond dice (絆ダイス).",
  doc_ja = "絆ダイスの数",
  min = 0,
  max = 999,
  default = 0,
  check = function(unit)
    if unit.sheet.bond > 0 and unit.kind ~= "mech" and not common.on_foot(unit) then
      return {
        en = "a " .. unit.kind .. " has no bond dice; remove bond",
        ja = "ボス、魔獣、エネミーに絆ダイスはありません。「絆ダイス」を消してください",
      }
    end
  end,
})

sheet("attack", {
  doc = "Attack power (攻撃力), by attribute.",
  doc_ja = "属性ごとの攻撃力",
  index = common.ATTRIBUTES,
  min = 0,
  max = 9999,
  default = 0,
})
sheet("defense", {
  doc = "Defense (防御力), by attribute.",
  doc_ja = "属性ごとの防御力",
  index = common.ATTRIBUTES,
  min = 0,
  max = 9999,
  default = 0,
})

item_kind("weapon", {
  doc = "A weapon (武装).",
  doc_ja = "攻撃と突き返しに使う武装",
  check = lasting.fault,
  keys = {
    kind = {
      doc = "Whether the weapon is used with Melee or with Shooting.",
      doc_ja = "白兵と射撃のどちらで判定するか",
      values = { "melee", "ranged" },
      required = true,
    },
    attribute = {
      doc = "The attribute of the weapon's damage.",
      doc_ja = "ダメージの属性",
      values = common.ATTRIBUTES, required = true,
    },
    damage = {
      doc = "The weapon's damage dice. A minion's weapon has a fixed number instead.",
      doc_ja = "ダメージのダイス。エネミーの武装には固定値を書く",
      kind = "dice",
      required = true,
    },
    area = {
      doc = "The weapon attacks a whole engagement (範囲).",
      doc_ja = "1つの接敵範囲をまとめて攻撃する",
      default = false,
    },
  },
})

local function weapon_list(key, doc, doc_ja)
  sheet(key, {
    doc = doc,
    doc_ja = doc_ja,
    of = "weapon",
    list = true,
    check = function(unit)
      for at, weapon in ipairs(unit[key]) do
        local least, most, mean = roll.span(weapon.damage)
        if unit.kind == "minion" and least ~= most then
          return {
            en = ("a minion's damage is a fixed number, but %s rolls %s; write damage = %d"):format(
              weapon.name, weapon.damage, mean),
            ja = ("エネミーのダメージは固定値ですが、%d番目の武装は %s です。ダメージ = %d と書いてください"):format(
              at, weapon.damage, mean),
          }
        end
      end
    end,
  })
end

weapon_list("weapons", "The equipped weapons.", "装備している武装")
weapon_list("spares", "Weapons that a swap can bring in.", "武装交換で取り出せる武装")

-- A field that shares its name with a key of the sheet starts from the sheet's value.
field("melee", { doc = "Melee, less any injury.", doc_ja = "痛打による減少を引いた白兵" })
field("shooting", { doc = "Shooting, less any injury.", doc_ja = "痛打による減少を引いた射撃" })
field("reflex", { doc = "Reflex, less any injury.", doc_ja = "痛打による減少を引いた反射" })
field("defense", {
  doc = "Defense by attribute, less any injury.",
  doc_ja = "痛打による減少を引いた、属性ごとの防御力",
  index = common.ATTRIBUTES,
})
field("hp", { doc = "Hit points left.", doc_ja = "残りのHP", max = "hp", reset = "session", on_min = "hp.zero" })
field("lp", { doc = "Life points left.", doc_ja = "残りのLP", max = "lp", reset = "session", on_min = "lp.zero" })
