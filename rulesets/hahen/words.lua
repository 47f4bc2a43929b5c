-- The names of modifiers, answers and conditions. English is given where it differs from the word itself.

--- Declares words by their Japanese alone. The English is the word itself, with spaces for underscores.
local function japanese(translations)
  for word, ja in pairs(translations) do
    local en = word:gsub("_", " ")
    words { [word] = { en = en, ja = ja } }
  end
end

--- Declares words whose English is the word just as it is typed.
local function ids(translations)
  for word, ja in pairs(translations) do words { [word] = { ja = ja } } end
end

--- Declares words by a pair of names: { English, Japanese }.
local function both(translations)
  for word, names in pairs(translations) do words { [word] = { en = names[1], ja = names[2] } } end
end

japanese { red = "赤", blue = "青", left = "左", right = "右" }
ids { ["term.round"] = "ターン" }

-- Statistics and skills
both {
  st = { "ST", "体力" },
  dx = { "DX", "敏捷力" },
  iq = { "IQ", "知力" },
  ht = { "HT", "生命力" },
  hp = { "HP", "HP" },
  fp = { "FP", "疲労点" },
  will = { "Will", "意志力" },
  per = { "Per", "知覚力" },
  skill = { "skill", "技能" },
  shield_skill = { "Shield", "盾技能" },
  brawling = { "Brawling", "格闘" },
  boxing = { "Boxing", "ボクシング" },
  karate = { "Karate", "空手" },
  judo = { "Judo", "柔道" },
  dodge = { "Dodge", "よけ" },
  parry = { "Parry", "受け" },
  hand_parry = { "bare-hand Parry", "素手の受け" },
  block = { "Block", "止め" },
}

-- The other keys of a sheet
japanese {
  weapons = "武器", armor = "防具", traits = "特徴", position = "位置", facing = "向き", speed = "基本反応速度",
}

-- The keys of items
ids {
  trait = "特徴", natural = "素手扱い", styles = "使える技能", range_st = "体力倍の射程", thrust_damage = "突きのダメージ",
  thrust_type = "突きのダメージ型", thrust_reach = "突きの長さ", thrusting = "突き攻撃", divisor = "徹甲除数",
  fencing = "フェンシング武器", own_st = "武器の体力", acc = "正確さ", bulk = "かさばり", goats_foot = "山羊足",
  db = "防御ボーナス", strapped = "腕に固定", bash = "殴れる",
}

-- Further spellings that a sheet may use
for word, ja in pairs {
  move = "基本移動力", hp = "ヒットポイント", load = "荷物", size = "サイズ", hands = "手",
  innate = "生来の武器", stun = "朦朧", skill = "技能レベル", type = "ダメージ型", reach = "長さ", weight = "重量",
  range = "射程", toward = "正面", away = "背面", fp_cost = "消費疲労点", dr_against = "型別防護点",
} do
  words { ["sheet." .. word] = { ja = ja } }
end

-- Everyday words for the same things
for word, also in pairs {
  hp = { "最大HP", "max HP" }, fp = { "最大FP", "max FP" }, st = { "筋力" }, dx = { "敏捷" }, will = { "意志", "意思力" },
  per = { "知覚" }, speed = { "反応速度", "Basic Speed" }, move = { "移動力", "Basic Move" }, dodge = { "避け", "回避" },
  weapons = { "武装" }, armor = { "鎧", "armour" }, traits = { "有利な特徴", "advantages" }, fp_cost = { "消費FP", "消費" },
  type = { "種別", "種類", "タイプ", "型", "致傷型", "攻撃型" }, damage = { "致傷力", "威力" }, reach = { "間合い", "リーチ", "距離" },
  weight = { "重さ" }, cut = { "斬り", "斬撃", "切" }, cr = { "打撃", "殴り", "叩" }, imp = { "刺突", "刺" },
  shield = { "防御ボーナス" }, change_reach = { "距離の変更" }, stun = { "朦朧" }, concentration = { "集中したターン数" },
  dagger = { "短剣" }, large_knife = { "ナイフ", "knife" }, shortsword = { "小剣" }, broadsword = { "長剣", "ロングソード", "longsword" },
  greatsword = { "大剣", "両手剣" }, rapier = { "細剣" }, saber = { "sabre" }, hatchet = { "手斧" }, axe = { "斧" },
  great_axe = { "大斧", "両手斧" }, mace = { "鎚矛" }, spear = { "槍" }, quarterstaff = { "杖", "棒", "六尺棒", "staff" },
  short_bow = { "短弓" }, regular_bow = { "弓", "bow" }, longbow = { "長弓" }, crossbow = { "弩", "石弓" },
  sling = { "投石紐" }, javelin = { "投げ槍" },
  cloth_armor = { "布鎧", "布の鎧" }, leather_jacket = { "革の上着", "革ジャン" }, leather_armor = { "革鎧", "革の鎧", "皮鎧", "皮の鎧" },
  mail_shirt = { "鎖帷子", "鎖かたびら", "チェインメイル", "chainmail" }, scale_armor = { "鱗鎧", "スケイルメイル" },
  steel_breastplate = { "胸当て", "ブレストプレート" }, boots = { "長靴" },
  small_shield = { "小盾", "小型の盾" }, medium_shield = { "中盾", "中型の盾" }, large_shield = { "大盾", "大型の盾" },
  small_buckler = { "バックラー", "buckler" },
  combat_reflexes = { "戦闘反射" }, high_pain_threshold = { "我慢強い" }, peripheral_vision = { "周辺視野" },
} do
  words { [word] = { also = also } }
end

-- The usual damage of a weapon, as a sheet is shown
for basic, ja in pairs { thr = "突き", sw = "振り" } do
  for _, adds in ipairs { "-3", "-2", "-1", "", "+1", "+2", "+3", "+4" } do words { ["text." .. basic .. adds] = { ja = ja .. adds } } end
end

-- What a roll is for, and how it went
both {
  check = { "a check", "判定" },
  contest = { "a contest", "勝負" },
  resist = { "to resist", "対抗判定" },
  balance = { "to stay up", "踏みとどまり判定" },
  keep_aim = { "to keep the aim", "狙いの維持判定" },
  concentration = { "to concentrate", "集中の維持判定" },
  wound_limb = { "to wound the limb", "受け返しの命中判定" },
  knockdown = { "against knockdown", "転倒判定" },
  consciousness = { "to stay conscious", "気絶判定" },
  death = { "against death", "死亡判定" },
  stun = { "against the stun", "朦朧からの回復判定" },
  discard_shield = { "to discard the shield", "盾を捨てる判定" },
  feinting = { "the feint", "フェイント判定" },
  critical = { "critical success", "クリティカル成功" },
  ["critical.table"] = { "Critical table", "クリティカル表" },
  ["fumble.table"] = { "Fumble table", "ファンブル表" },
}
japanese { defense = "能動防御", damage = "ダメージ", order = "行動順" }
japanese { win = "勝ち", loss = "負け", tie = "引き分け" }
japanese {
  success = "成功", failure = "失敗", fumble = "ファンブル", quick = "即決勝負", regular = "通常の勝負",
  resistance = "抵抗判定",
}

-- Modifiers
both {
  moving = { "Move and Attack", "移動攻撃" },
  increased = { "All-Out Defense", "全力防御" },
  cap = { "capped", "上限" },
  shield = { "shield", "盾" },
  shield_in_close = { "shield in close combat", "近接戦闘中の盾" },
  too_weak = { "low ST", "体力不足" },
  none_through = { "none gets through", "貫通せず" },
  against_weapon = { "against a weapon", "対武器" },
  against_karate = { "against Karate", "対空手" },
  bulky = { "large shield", "ラージシールド" },
  from_side = { "from the side", "側面" },
  thrown = { "thrown weapon", "投擲武器" },
  combat_reflexes = { "Combat Reflexes", "戦闘即応" },
  high_pain_threshold = { "High Pain Threshold", "我慢強さ" },
  dr = { "DR", "防護点" },
  cr = { "crushing", "叩き" },
  cut = { "cutting", "切り" },
  imp = { "impaling", "刺し" },
  ["pi-"] = { "small piercing", "小型貫通体" },
  ["pi+"] = { "large piercing", "大型貫通体" },
  ["pi++"] = { "huge piercing", "超大型貫通体" },
  pi = { "piercing", "貫通体" },
  burn = { "burning", "焼き" },
  tox = { "toxic", "毒" },
  cor = { "corrosion", "腐食" },
  fat = { "fatigue", "疲労" },
}
japanese {
  shock = "衝撃", modifier = "修正", evened_out = "目標値の調整", encumbrance = "荷重", off_hand = "逆手",
  posture = "姿勢", kick = "キック", into_close_combat = "近接戦闘の外から", range = "距離", size = "サイズ修正",
  low_target = "目標の姿勢", disturbed = "妨害", minimum = "最低値", reeling = "ふらつき",
  repeated_parry = "複数回の受け", retreat = "後退", from_behind = "回り込み・背後", stunned = "朦朧",
  off_balance = "バランス喪失", flail = "フレイル", wounds = "負傷", maximum = "最大値", fixed = "固定値",
  training = "技能", boots = "ブーツ", half_damage = "半致傷距離", multiplied = "倍加", distance = "距離",
  turning = "向き変更", circling = "回り込み", final_turn = "移動後の向き変更", detour_turn = "迂回の向き変更",
  very_tired = "ひどい疲労",
}
ids { ["modifier.shield"] = "防御ボーナス", ["modifier.determined"] = "全力攻撃", ["fixed →"] = "固定値 →" }

-- Actions, and the answers to their questions
both {
  all_out_attack = { "All-Out Attack", "全力攻撃" },
  all_out_defense = { "All-Out Defense", "全力防御" },
  move_and_attack = { "Move and Attack", "移動攻撃" },
}
japanese {
  do_nothing = "何もしない", move = "移動", change_posture = "姿勢変更", attack = "攻撃", aim = "狙い",
  evaluate = "見極め", feint = "フェイント", ready = "準備", concentrate = "集中", wait = "待機", step = "ステップ",
  crouch = "しゃがむ", rise = "身を起こす", drop = "落とす", signal = "合図", injure = "負傷", target = "目標",
  weapon = "武器", item = "装備", meters = "距離", mode = "攻撃方法", movement = "動き", forward = "前進",
  back = "後方へ", turn = "向き変更", forward_and_turn = "前進して向き変更", back_and_turn = "後方へ動いて向き変更",
  side = "側面へ", rear = "背後へ", detour = "迂回", detour_and_turn = "迂回して向き変更", enter = "近接戦闘を挑む",
  leave = "離脱", kneel = "膝をつく", stand = "立つ", after = "行動の後で", swing = "振り", thrust = "突き",
  shoot = "射撃", throw = "投擲", determined = "命中", strong = "強打", double = "2回", re_ready = "構え直す",
  reload = "装填", pick_up = "拾う", draw = "抜く", change_reach = "長さの変更", discard = "捨てる", stow = "しまう",
  main = "利き手", off = "逆手", braced = "固定する", unbraced = "固定しない", approach = "敵の接近",
  standing = "立っている", crouching = "しゃがみ", kneeling = "膝立ち", sitting = "座っている", crawling = "這っている",
  lying = "伏せ",
}

-- Questions
ids {
  maneuver = "戦闘行動", stat = "能力値", opposing_stat = "相手の能力値", level = "技能レベル", amount = "点数",
  opposing_level = "相手の技能レベル", late_step = "残したステップ", option = "全力攻撃のオプション", rest = "武器の固定",
  task = "準備の内容", hand = "持つ手", trigger = "待機の条件", response = "待機後の行動", parry_with = "受ける武器",
}

-- Options, each with its values
ids {
  fumble_by_ten = "10差のファンブル", melee_weapon = "白兵武器", all_but_ranged = "射撃以外",
  rear_defense = "背後への防御", any = "すべて", dodge_only = "よけのみ",
  entry_defenses = "近接戦闘開始時の防御", limited = "制限あり", full = "制限なし",
  stray_roll = "それた攻撃の判定", normal = "通常", capped = "上限あり",
  long_range = "遠距離の修正", round_up = "切り上げ", round_down = "切り下げ",
  retreat_bonus = "後退のボーナス", once = "1回", lasting = "次のターンまで",
  critical_defense = "防御のクリティカル", melee = "白兵攻撃",
  boundary = "戦場の端までの距離", shield_hinders_parry = "盾が受けを妨げる", repeated_parries = "複数回の受け",
}

-- Tactics
ids { reckless = "無謀", flanker = "背後狙い", timid = "臆病" }

-- Fields
ids {
  ["field.stun"] = "朦朧", ["field.concentration"] = "集中したターン数", running = "直進移動中", lot = "くじの順番",
  edge = "同じ位置での並び", placed = "配置済み", left_edge = "戦場の左端", right_edge = "戦場の右端",
  gave_ground = "下がった", beside = "側面についた敵", close_with = "近接戦闘の相手", aim_at = "狙いの目標",
  aim_with = "狙いの武器", aim_turns = "狙ったターン数", evaluating = "見極めの目標", evaluate_turns = "見極めたターン数",
  feinted = "フェイントの目標", feint_penalty = "フェイントのペナルティ", lies_at = "落ちた位置", reloading = "装填の進み",
  waiting_for = "待機の条件", wait_response = "待機後の行動", wait_option = "待機後のオプション", waited = "待機の空振り",
  open = "無防備", blocked = "止め使用済み", parries = "受けの回数", hand_parries = "素手の受けの回数",
  retreated_from = "後退の相手", loses_turn = "次のターン行動不可", hurt = "衝撃になる負傷", dazed = "朦朧の名残",
  resting = "安静", swung = "攻撃済み", grip = "構えた長さ",
}
japanese {
  life = "生死", alive = "生存", physical = "肉体的", mental = "精神的", dropped = "落とした", unready = "非準備",
  loaded = "装填済み", main_hand = "利き手", guard = "構え",
}

-- Conditions
japanese {
  unconscious = "気絶", mortally_wounded = "致命傷", dead = "死亡", destroyed = "肉体消滅", escaped = "逃走",
  unaware = "不意", waiting = "待機中",
}

-- What questions are about, for the conditions of the best play
both {
  ["about.action"] = { "maneuver", "戦闘行動" },
  ["about.actor"] = { "actor", "行動者" },
  ["about.arc"] = { "side that the attack comes from", "攻撃の来る方向" },
  ["about.attacker"] = { "attacker", "攻撃者" },
  ["about.bystander"] = { "bystander", "巻き添え" },
  ["about.enters"] = { "entry into close combat", "近接戦闘への踏み込み" },
  ["about.interrupts"] = { "interruption", "割り込み" },
  ["about.kind"] = { "defense", "防御の種類" },
  ["about.option"] = { "option of the maneuver", "戦闘行動のオプション" },
  ["about.response"] = { "response", "待機後の行動" },
  ["about.stray"] = { "stray shot", "流れ弾" },
  ["about.task"] = { "task", "準備の内容" },
  ["about.trigger"] = { "trigger", "待機の条件" },
  ["about.unit"] = { "defender", "防御するユニット" },
  ["about.with"] = { "item that defends", "防御に使う装備" },
}
