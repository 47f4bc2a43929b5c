-- What a sheet can say about weapons, shields, armor and traits.
local damage_text = require("damage_text")
local gear = require("gear")
local lasting = require("lasting")

local TYPES = damage_text.TYPES

-- How advice in Japanese names the keys that share a check.
local KEY_JA = {
  damage = "ダメージ", type = "ダメージ型", reach = "長さ", range = "射程", range_st = "体力倍の射程",
  thrust_damage = "突きのダメージ", thrust_type = "突きのダメージ型", thrust_reach = "突きの長さ",
}

--- The type that is written after a weapon's damage, as in "2d cut", or nil.
local function written_type(text)
  local damage = text and damage_text.read(text)
  return damage and damage.type
end

--- A key that holds damage. `type_key` names the key that holds the type of that damage.
local function damage_key(key, type_key, doc, doc_ja, required)
  local function check(weapon)
    local text = weapon[key]
    if not text then return nil end
    local damage = damage_text.read(text)
    if not damage then
      return {
        en = ('%s %q cannot be read; write dice such as "2d+1", or "sw+1" or "thr-1", then any multiplier '
          .. 'and armor divisor (0.1 to 999), as in "6dx2(3)"'):format(key, text),
        ja = ("%s「%s」を読み取れません。「2d+1」「振り+1」「突き-1」のように書いてください。"
          .. "倍率と徹甲除数（0.1〜999）は「6d×2(3)」のように続けます"):format(KEY_JA[key], text),
      }
    end
    if damage.divisor and weapon.divisor ~= 1 and weapon.divisor ~= damage.divisor then
      return {
        en = ("%s %q has an armor divisor, and divisor is %s; remove one of the two"):format(key, text, weapon.divisor),
        ja = ("%s「%s」の徹甲除数が、項目「徹甲除数」の %s と違います。どちらかを消してください"):format(
          KEY_JA[key], text, weapon.divisor),
      }
    end
    if damage.type and damage.type ~= weapon[type_key] then
      return {
        en = ("%s %q has a type, and %s is %q; make them the same"):format(key, text, type_key, weapon[type_key]),
        ja = ("%s「%s」の型が、項目「%s」と違います。同じにしてください"):format(KEY_JA[key], text, KEY_JA[type_key]),
      }
    end
  end
  return { doc = doc, doc_ja = doc_ja, kind = "text", required = required, check = check }
end

--- A key that holds a reach.
local function reach_key(key, doc, doc_ja, default)
  local function check(weapon)
    if weapon[key] and not gear.read_reach(weapon[key]) then
      return {
        en = ('%s %q cannot be read; write "C", "1", "C,1" or "1-2" '
          .. '(for a starred reach, add effects = ["awkward"])'):format(key, weapon[key]),
        ja = ('%s「%s」を読み取れません。"C"、"1"、"C,1"、"1-2" のように書いてください'
          .. '（*の付く長さには 効果 = "要持ち替え" を足します）'):format(KEY_JA[key], weapon[key]),
      }
    end
  end
  return { doc = doc, doc_ja = doc_ja, kind = "text", default = default, check = check }
end

--- A key that holds a half-damage range and a maximum range.
local function range_key(key, doc, doc_ja)
  local function check(weapon)
    local range = weapon[key]
    if #range == 0 then return nil end
    if #range ~= 2 or range[1] > range[2] then
      return {
        en = key .. " needs the half-damage range and then the maximum; write " .. key .. " = [15, 20]",
        ja = ("%s = [15, 20] のように、半致傷距離、最大射程の順に書いてください"):format(KEY_JA[key]),
      }
    end
  end
  return { doc = doc, doc_ja = doc_ja, kind = "number", list = true, min = 0, max = 99999, check = check }
end

local function is_ranged(weapon) return #weapon.range + #weapon.range_st > 0 end

local SKILL = {
  doc = "The fighter's level in the skill that uses this item. Left out, it comes from the sheet's skills.",
  doc_ja = "この装備を使う技能のレベル。省略すると、シートの「技能」から取る",
  min = 1,
  max = 999,
  -- A kick is rolled at a penalty from another skill, and a bash with the shield's own.
  skills = function(item) return item.name ~= "kick" and item.name ~= "shield_bash" end,
  check = function(item)
    if not item.skill and item.hands > 0 then
      return {
        en = item.name .. " has no skill; give the fighter's level with it, as in { base = \"...\", skill = 12 }, "
          .. "or list a skill of its name under skills",
        ja = '技能レベルがありません。{ ベース = "…", 技能レベル = 12 } のように書くか、ユニットの「技能」に同じ名前の技能を書いてください',
      }
    end
  end,
}

local WEIGHT = {
  doc = "The item's weight in pounds.",
  doc_ja = "重量（ポンド）",
  kind = "number", min = 0, max = 99999,
}

item_kind("weapon", {
  doc = "A weapon, or a part of the body that is used as one.",
  doc_ja = "武器。武器として使う体の部位も含む",
  check = lasting.fault,
  keys = {
    natural = {
      doc = "The weapon is part of the body, and counts as bare-handed (素手).",
      doc_ja = "体の一部で、素手として扱う",
      default = false,
    },
    hands = {
      doc = "How many hands hold the weapon.",
      doc_ja = "持つのに使う手の数",
      min = 0,
      max = 2,
      default = function(weapon) return weapon.natural and 0 or 1 end,
      check = function(weapon)
        if weapon.natural and weapon.hands > 0 then
          return {
            en = "a natural weapon is not held; remove hands",
            ja = "素手扱いの武器は手に持ちません。「手」を消してください",
          }
        end
      end,
    },
    skill = SKILL,
    styles = {
      doc = "The skills that a natural weapon may use.",
      doc_ja = "体の一部で攻撃するときに使える技能",
      values = { "karate", "boxing", "brawling" },
      list = true,
      default = { "brawling" },
    },
    damage = damage_key("damage", "type", 'The weapon\'s damage, such as "2d+1" or "sw+1".',
      "ダメージ。「2d+1」「振り+1」のように書く", true),
    type = {
      doc = "The type of the weapon's damage. It may be written after the damage instead.",
      doc_ja = "ダメージ型。ダメージの後ろに続けて書いてもよい",
      values = TYPES,
      default = function(weapon) return written_type(weapon.damage) end,
      required = function(weapon) return not written_type(weapon.damage) end,
    },
    range = range_key("range", "The weapon's half-damage range and maximum range, in meters.",
      "半致傷距離と最大射程（m）"),
    range_st = range_key("range_st", "The two ranges in multiples of ST, for a weapon that has no range.",
      "半致傷距離と最大射程を、体力の何倍かで書く。「射程」の代わりに使う"),
    reach = reach_key("reach", "The weapon's reach in melee.", "白兵攻撃が届く長さ", function(weapon)
      if not is_ranged(weapon) then return "1" end
    end),
    thrust_damage = damage_key("thrust_damage", "thrust_type", "The damage of a thrust, if the weapon is also swung.",
      "振りにも突きにも使える武器の、突きのダメージ"),
    thrust_type = {
      doc = "The type of the thrust's damage.",
      doc_ja = "突きのダメージ型",
      values = TYPES,
      default = function(weapon) return written_type(weapon.thrust_damage) or weapon.type end,
    },
    thrust_reach = reach_key("thrust_reach", "The reach of the thrust.", "突きが届く長さ", function(weapon)
      return weapon.reach or "1"
    end),
    thrusting = {
      doc = "The weapon's attack is a thrust, which a bare hand parries with no penalty.",
      doc_ja = "突いて攻撃する。素手でもペナルティなしで受けられる",
      kind = "boolean",
      default = function(weapon)
        local damage = damage_text.read(weapon.damage)
        if weapon.thrust_damage then return false end
        if damage and damage.basic then return damage.basic == "thrust" end
        return weapon.type == "imp"
      end,
      check = function(weapon)
        if weapon.thrusting and weapon.thrust_damage then
          return {
            en = "a weapon with thrust_damage is swung first; remove thrusting",
            ja = "「突きのダメージ」のある武器は、振りが基本です。「突き攻撃」を消してください",
          }
        end
      end,
    },
    divisor = {
      doc = 'What the weapon divides DR by. It may be written in the damage instead, as in "3d(2)".',
      doc_ja = "防護点をこの数で割る。「3d(2)」のようにダメージに書いてもよい",
      kind = "number",
      min = 0.1,
      max = 999,
      default = 1,
    },
    parry = {
      doc = "What the weapon adds to Parry.",
      doc_ja = "この武器での「受け」への修正",
      min = -99,
      max = 99,
      default = 0,
      check = function(weapon)
        if weapon.parry > gear.MOST_PARRY_MODIFIER then
          return {
            en = "parry is the weapon's modifier, such as 0 or -1, and Parry follows from skill; lower or remove it",
            ja = "武器の「受け」には0や-1などの修正を書きます。受けの値は技能から決まるので、小さくするか消してください",
          }
        end
      end,
    },
    fencing = {
      doc = "The weapon is a fencing weapon (フェンシング武器).",
      doc_ja = "1ターンに何度も受けられ、受けながら後退もできる",
      default = false,
    },
    st = {
      doc = "The least ST that can use the weapon with no penalty.",
      doc_ja = "ペナルティなしで使うのに必要な体力",
      min = 1, max = 999,
    },
    own_st = {
      doc = "The ST that gives the weapon's damage and range, in place of its user's ST.",
      doc_ja = "使い手の体力の代わりに、ダメージと射程を決める体力",
      min = 1, max = 40,
    },
    weight = WEIGHT,
    acc = { doc = "Accuracy, which Aim adds.", doc_ja = "「狙い」で得られるボーナス", min = 0, max = 99, default = 0 },
    bulk = {
      doc = "The weapon's penalty on a Move and Attack.",
      doc_ja = "移動攻撃で射撃するときのペナルティ",
      min = -99, max = 0, default = 0,
    },
    reload = {
      doc = "How many Ready maneuvers it takes to reload the weapon.",
      doc_ja = "装填に必要な「準備」の回数",
      min = 0, max = 999, default = 0,
    },
    thrown = {
      doc = "The weapon's ranged attack is a throw.",
      doc_ja = "投げて攻撃する",
      default = false,
      check = function(weapon)
        if weapon.thrown and (not is_ranged(weapon) or weapon.hands == 0) then
          return {
            en = "a thrown weapon is held, and needs a range; write range = [10, 15], and remove natural or hands = 0",
            ja = "投擲武器は手に持ち、射程が必要です。射程 = [10, 15] のように書き、「素手扱い」や 手 = 0 は消してください",
          }
        end
      end,
    },
    goats_foot = {
      doc = "The user has the lever that cocks a crossbow too strong for the hands.",
      doc_ja = "手では引けないクロスボウの弦を引く、てこを持っている",
      default = false,
    },
    off_hand = {
      doc = "The weapon starts ready in the off hand.",
      doc_ja = "逆手に準備した状態で始まる",
      default = false,
    },
  },
})

--- The name of what fills the off hand at the start, before any second weapon is taken.
local function in_off_hand(unit)
  if unit.shield then return "the shield" end
  local first = unit.weapons[1]
  if first and first.hands == 2 then return first.name end
end

sheet("weapons", {
  doc = "The fighter's weapons. The first starts ready and loaded.",
  doc_ja = "持っている武器。最初の1つは、準備と装填を済ませて始まる",
  of = "weapon",
  list = true,
  check = function(unit)
    local taken = in_off_hand(unit)
    for at, weapon in ipairs(unit.weapons) do
      if weapon.hands > 0 and not unit.hands then
        return {
          en = ("%s has no hands to hold %s; give it natural = true"):format(unit.name, weapon.name),
          ja = ("手がないので、%d番目の武器を持てません。その武器に 素手扱い = true と書いてください"):format(at),
        }
      elseif weapon.off_hand and (at == 1 or weapon.hands ~= 1) then
        return {
          en = weapon.name .. " cannot start in the off hand, which takes a second, one-handed weapon; remove off_hand",
          ja = ("逆手に持てるのは2番目以降の片手武器だけです。%d番目の武器の「逆手」を消してください"):format(at),
        }
      elseif weapon.off_hand and taken then
        return {
          en = ("%s cannot start in the off hand, which holds %s; remove off_hand"):format(weapon.name, taken),
          ja = ("逆手は盾かほかの武器でふさがっています。%d番目の武器の「逆手」を消してください"):format(at),
        }
      end
      if weapon.off_hand then taken = weapon.name end
    end
  end,
})

-- Shields, armor and traits

item_kind("shield", {
  doc = "A shield, buckler or cloak.",
  doc_ja = "盾、バックラー、クローク",
  check = lasting.fault,
  ja = "盾",
  keys = {
    hands = {
      doc = "A shield takes one hand, the off hand.",
      doc_ja = "盾は逆手だけで持つ",
      min = 1, max = 1, default = 1,
    },
    skill = SKILL,
    db = {
      doc = "The shield's defense bonus (防御ボーナス).",
      doc_ja = "能動防御に足すボーナス",
      min = 0, max = 99, required = true,
    },
    strapped = {
      doc = "The shield is fixed to the arm, and so is never dropped.",
      doc_ja = "腕に固定されていて、落とすことがない",
      default = true,
    },
    bash = { doc = "The shield is hard enough to strike with.", doc_ja = "硬くて、殴るのに使える", default = true },
    weight = WEIGHT,
  },
})

sheet("shield", {
  doc = "The fighter's shield, which starts ready unless the first weapon takes both hands.",
  doc_ja = "持っている盾。最初の武器が両手持ちでなければ、準備した状態で始まる",
  of = "shield",
  check = function(unit)
    if unit.shield and not unit.hands then
      return {
        en = unit.name .. " has no hands for a shield; remove it",
        ja = "手がないので盾を持てません。「盾」を消してください",
      }
    end
  end,
})

sheet("innate", {
  doc = "The attacks that the fighter can make with no weapon.",
  doc_ja = "武器を持たずに行える攻撃",
  of = "weapon",
  list = true,
  default = function(unit)
    local attacks = unit.hands and { "punch", "kick", "bite" } or { "bite" }
    if unit.shield then table.insert(attacks, "shield_bash") end
    return attacks
  end,
  check = function(unit)
    local held = lists.find(unit.innate, function(weapon) return weapon.hands > 0 end)
    if held then
      return {
        en = held.name .. " is held in the hand; move it to weapons, or give it natural = true",
        ja = "「生来の武器」に、手に持つ武器があります。「武器」へ移すか、素手扱い = true と書いてください",
      }
    end
  end,
})

item_kind("armor", {
  doc = "A layer of armor.",
  doc_ja = "防具1つ",
  check = lasting.fault,
  keys = {
    dr = { doc = "The armor's damage resistance.", doc_ja = "この防具の防護点", min = 0, max = 999, required = true },
    weight = WEIGHT,
  },
})
sheet("armor", {
  doc = "The armor that the fighter wears. The DR of the layers is added up.",
  doc_ja = "着ている防具。重ねた防具の防護点は合計する",
  of = "armor",
  list = true,
})

item_kind("trait", {
  doc = "An advantage or disadvantage (特徴). One that is not defined is kept, and has no effect.",
  doc_ja = "有利な特徴や不利な特徴。定義のないものは、効果なしでシートに残る",
  role = "unit",
  open = true,
  check = lasting.fault,
  keys = {
    fp_cost = {
      doc = "The FP that each use of the trait's effects costs.",
      doc_ja = "特徴の効果を使うたびに消費する疲労点",
      min = 0, max = 999, default = 0,
    },
  },
})
sheet("traits", {
  doc = "The fighter's traits.",
  doc_ja = "持っている特徴",
  of = "trait",
  list = true,
  check = function(unit)
    -- The second of two items with one name gets a number.
    local names = lists.pluck(unit.traits, "name")
    for at, name in ipairs(names) do
      if lists.contains(names, name .. " 2") then
        return {
          en = name .. " is listed twice; remove one",
          ja = ("%d番目の特徴が2回書かれています。1つ消してください"):format(at),
        }
      end
    end
  end,
})
