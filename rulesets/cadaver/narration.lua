-- What the fight says, in English and Japanese.

local TURN, ACTION, DETAIL = 1, 2, 3

local function say(level, id, en, ja) event(id, { level = level, en = en, ja = ja }) end

event("fight.round", { en = "── Round {number} ──", ja = "── 第{number}ターン ──" })
event("fight.table", { level = DETAIL, en = "{table} {dice}: {result}!", ja = "{table} {dice}：{result}！" })
event("fight.unfinished", {
  en = "The fight is unfinished after {rounds:round|rounds}.",
  ja = "{rounds}ターンを終えても決着はつかなかった。",
})

say(TURN, "delay", "{unit} holds back, watching for an opening.", "{unit}は機をうかがい、行動を遅らせた。")
say(TURN, "stand", "{unit}'s mech stirs, and rises again.", "{unit}の機体が再び身を起こす。")
say(TURN, "turn", "▶ {unit}", "▶ {unit}")

say(ACTION, "engage", "{unit} charges in and engages {target}.", "{unit}は一気に間合いを詰め、{target}に接敵した。")
say(ACTION, "regroup", "{unit} moves to {target}'s side.", "{unit}は{target}のそばへ移動した。")
say(ACTION, "move", "{unit} moves out to open ground.", "{unit}は開けた場所へ移動した。")
say(ACTION, "withdraw", "{unit} breaks away from the melee.", "{unit}は敵を振り切って離脱した。")
say(ACTION, "swap", "{unit} puts away the {stowed} and draws the {drawn}.",
  "{unit}は{stowed}をしまい、{drawn}に持ち替えた。")
say(ACTION, "draw", "{unit} draws the {drawn}.", "{unit}は{drawn}を構えた。")
say(ACTION, "connect", "{unit}'s Soul connects with the mech.", "{unit}の魂魄が神骸騎と接続する。")
say(ACTION, "revive", "The dead god's heart beats: {unit}'s mech is awake.",
  "神の骸が脈打つ。{unit}の神骸騎が回生した。")
say(ACTION, "art", "{unit} uses {art}.", "{unit}は【{art}】を使った。")
say(ACTION, "auto_art", "{unit} cuts in with {art}!", "{unit}が【{art}】で割り込む！")

say(ACTION, "strike", "{attacker} strikes at {targets} with the {weapon}.",
  "{attacker}が{weapon}で{targets}に打ちかかる。")
say(ACTION, "shot", "{attacker} fires the {weapon} at {targets}.", "{attacker}が{weapon}で{targets}を狙い撃つ。")
say(ACTION, "area_attack", "{attacker} unleashes the {weapon} on {targets}.",
  "{attacker}の{weapon}が{targets}をまとめて襲う。")
say(ACTION, "foot_attack", "{attacker} takes on {target} ({stat}).", "{attacker}が{target}に{stat}で挑む。")

say(DETAIL, "attack_roll", "{unit} attacks ({pool}) {dice}: {score:success|successes}",
  "{unit}の命中判定（{pool}）{dice}：達成値{score}")
say(DETAIL, "defense_roll", "{unit} defends ({pool}) {dice}: {score:success|successes}",
  "{unit}の防御判定（{pool}）{dice}：達成値{score}")
say(ACTION, "check_roll", "{unit} makes a check ({pool}) {dice}: {score:success|successes}",
  "{unit}の判定（{pool}）{dice}：達成値{score}")
say(DETAIL, "attack_score", "{unit} attacks ({pool}): a fixed {score}", "{unit}の命中判定（{pool}）：固定値{score}")
say(DETAIL, "defense_score", "{unit} defends ({pool}): a fixed {score}", "{unit}の防御判定（{pool}）：固定値{score}")
say(ACTION, "check_score", "{unit} makes a check ({pool}): a fixed {score}", "{unit}の判定（{pool}）：固定値{score}")
say(DETAIL, "check", "Against a target of {difficulty}: {grade}.", "目標値{difficulty}に対して{grade}。")

say(DETAIL, "hit", "A hit on {target}!", "{target}に命中！")
say(DETAIL, "critical_hit", "A critical hit! {target} is caught wide open.",
  "クリティカル！ {target}をまともに捉えた。")
say(DETAIL, "tie", "Evenly matched: neither gives an inch.", "互角。どちらも譲らない。")
say(DETAIL, "miss", "{target} fends off the attack.", "{target}は攻撃をしのいだ。")
say(DETAIL, "counter", "{attacker} counters with the {weapon}!", "{attacker}が{weapon}で突き返す！")
say(DETAIL, "critical_counter", "A critical counter! {attacker} drives the {weapon} home.",
  "クリティカル！ {attacker}の{weapon}が鋭く突き返す。")
say(DETAIL, "decisive", "A decisive moment for {attacker}: the GM tells what befalls {target}.",
  "{attacker}の決定打。{target}がどうなったかはGMが語る。")
say(DETAIL, "injury", "{unit}'s {stat} falls to {value} for the rest of the fight.",
  "{unit}の{stat}は戦闘終了まで{value}になる。")
say(DETAIL, "defense_lost", "{unit}'s {attribute} defense falls to {value} for the rest of the fight.",
  "{unit}の{attribute}防御力は戦闘終了まで{value}になる。")

say(DETAIL, "damage", "Damage ({damage}) {dice}: {dealt} to {target}",
  "ダメージ（{damage}）{dice}：{target}に{dealt}点")
say(DETAIL, "no_damage", "{unit}'s armor holds.", "{unit}の装甲が受け止めた。")
say(DETAIL, "hp_lost", "{unit}: HP {from} → {to}", "{unit}：HP {from} → {to}")
say(DETAIL, "lp_lost", "{unit}: LP {from} → {to}", "{unit}：LP {from} → {to}")
say(DETAIL, "heal", "{unit} is mended {dice}: HP {from} → {to}", "{unit}のHPが回復した{dice}：{from} → {to}")
say(DETAIL, "no_healing", "Healing does nothing for {unit}.", "{unit}には回復が効かない。")

say(ACTION, "overdrive", "{unit} refuses to fall: OVERDRIVE! Wounds now cost LP ({lp} left).",
  "{unit}は倒れない――励起！ ここからの傷はLPを削る（残り{lp}）。")
say(ACTION, "release", "{unit} lets the overdrive go.", "{unit}は励起を解いた。")
say(ACTION, "down", "{unit} is down.", "{unit}は戦闘不能になった。")
say(ACTION, "death", "{unit}'s Soul burns out and dies.", "{unit}の魂魄は燃え尽き、命を落とした。")
say(DETAIL, "foot_defeat", "{unit} is bested.", "{unit}が競り負けた。")
say(ACTION, "overpowered", "{unit} has no way to fight, and is overpowered.", "{unit}には抗う術がない。")
say(TURN, "recovery", "{unit}'s mech forces itself whole; its reflex dice are capped at {cap} for the session.",
  "{unit}の神骸騎が力ずくで傷をふさぐ。反射ダイスの上限はセッション中{cap}になる。")
say(TURN, "bare_recovery", "{unit}'s mech has no reflex dice left to give, and barely stirs.",
  "{unit}にはもう差し出せる反射ダイスがなく、かろうじて息を吹き返す。")

words {
  ["critical.table"] = { en = "Critical table", ja = "痛打表" },
  red = { ja = "赤" },
  blue = { ja = "青" },

  body = { en = "Body", ja = "肉体" },
  technique = { en = "Technique", ja = "技術" },
  magic = { en = "Magic", ja = "魔力" },
  will = { en = "Will", ja = "心力" },
  melee = { en = "Melee", ja = "白兵" },
  shooting = { en = "Shooting", ja = "射撃" },
  reflex = { en = "Reflex", ja = "反射" },
  hp = { en = "HP", ja = "HP" },
  lp = { en = "LP", ja = "LP" },

  kind = { ja = "種別" },
  mech = { ja = "神骸騎" },
  boss = { ja = "ボス" },
  beast = { ja = "魔獣" },
  minion = { ja = "エネミー" },
  driver = { ja = "御者" },
  squad = { ja = "部隊" },
  soul = { ja = "魂魄" },
  weapons = { ja = "武装" },
  spares = { ja = "予備武装" },
  arts = { ja = "戦技" },
  bond = { ja = "絆" },
  engagement = { ja = "接敵範囲" },

  focus = { en = "focus", ja = "連続ターゲット補正" },
  floor = { en = "back to the minimum", ja = "最低値まで" },
  reflex_dice = { en = "reflex dice", ja = "反射ダイス" },
  bond_dice = { en = "bond dice", ja = "絆ダイス" },
  weapon_damage = { en = "weapon", ja = "武装" },
  boosted_damage = { en = "weapon and effects", ja = "武装と効果" },
  power = { en = "attack", ja = "攻撃力" },
  critical = { ja = "クリティカル" },
  multiplied = { ja = "倍加" },
  armor = { en = "defense", ja = "防御力" },
  success = { ja = "成功" },
  failure = { ja = "失敗" },
  damage = { ja = "ダメージ" },
  healing = { ja = "回復" },
  recovery = { ja = "修復" },
  dice = { ja = "ダイス" },
  critical_hit = { en = "critical hit", ja = "クリティカル命中" },
  hit = { ja = "命中" },
  tie = { ja = "同値", also = "互角" },
  always = { ja = "常時" },
  counter = { en = "the defender wins, and may counter", ja = "防御成功（突き返し可）" },
  critical_counter = { en = "the defender wins, and may counter critically", ja = "防御クリティカル（突き返し可）" },

  attack = { ja = "攻撃" },
  defense = { ja = "防御" },
  check = { ja = "判定" },
  engage = { ja = "接敵" },
  move = { ja = "移動" },
  withdraw = { ja = "離脱" },
  swap = { ja = "武装交換" },
  connect = { ja = "接続" },
  revive = { ja = "回生" },
  release = { ja = "励起解除" },
  prepare = { ja = "戦技（マイナー）" },
  art = { ja = "戦技" },
  target = { ja = "対象" },
  bonus = { ja = "ダメージ+2D6" },
  table = { ja = "痛打表" },
  narrate = { ja = "GMが描写" },
  between_actions = { en = "between actions", ja = "行動の合間" },
  before_damage = { en = "before the damage is rolled", ja = "ダメージ決定の直前" },

  place = { en = "engagement", ja = "接敵範囲" },
  down = { ja = "戦闘不能" },
  dead = { ja = "死亡" },
  overdrive = { ja = "励起" },
  delayed = { ja = "遅延" },
  unconnected = { ja = "未接続" },
  dormant = { ja = "未回生" },

  ["term.round"] = { ja = "ターン" },
  ["field.defense"] = { ja = "防御力" },

  -- The weapons that the built-in encounters make up
  ["item.war pick"] = { ja = "ウォーピック" },
  ["item.pike"] = { ja = "長槍" },
}

--- Declares words whose English is the word itself.
local function japanese(translations)
  for word, ja in pairs(translations) do words { [word] = { ja = ja } } end
end

-- Fields
japanese {
  reflex_cap = "反射ダイス上限", reflex_spent = "使った反射ダイス", equipped = "装備中", connected = "接続済み",
  used_this_fight = "使用済み", used_this_round = "このターン使用済み", effects_ending = "効果の終了待ち",
  targeted = "攻撃対象", counter_due = "突き返し待ち", plain = "通常", excess = "超過ダメージ",
  area_rolled = "範囲ダメージ決定済み", area_damage = "範囲ダメージ", area_boosted = "範囲ダメージに効果込み",
}

-- Questions
japanese {
  minor = "マイナー", major = "メジャー", delay = "遅延", weapon = "武装", draw = "取り出す武装", stow = "しまう武装",
  stat = "能力値", difficulty = "目標値", area_target = "範囲攻撃の対象", at_zero_hp = "HP0の選択",
  extra_recovery = "追加の修復", use_auto = "オートの使用",
}

-- Options, each with its values
japanese {
  players_first = "PC優先", reflex_tie = "反射が同値", never = "優先しない",
  minion_focus = "エネミーへの補正", to_one = "1まで", to_zero = "0まで",
  release_overdrive = "励起の解除", any_time = "いつでも",
  lp_zero = "LP0の扱い", survive = "生存", die = "死亡",
  area_rolls = "範囲攻撃のロール", once = "1回", each = "対象ごと",
  start_ready = "回生済みで開始", see_attack_score = "達成値の公開", counter_critical = "防御のクリティカル",
  excess_to_lp = "超過ダメージをLPへ", gm = "GMが選ぶ", any = "すべて",
}

-- Tactics, and rolls that need no fight
japanese { thrifty = "倹約", cautious = "慎重", reckless = "無謀", contest = "対抗判定" }

-- Further spellings that a sheet may use
for word, ja in pairs {
  attack = "攻撃力", defense = "防御力", player = "プレイヤー", bond = "絆ダイス", resists = "抵抗",
  counter = "突き返し", attribute = "属性", area = "範囲", ranged = "射撃",
  timing = "タイミング", auto = "オート", cost = "コスト",
  aim = "対象", self = "自身", ally = "味方", foe = "敵", limit = "回数制限", round = "ターン1回", fight = "戦闘1回",
  trigger = "きっかけ", setup = "セットアップ", cleanup = "クリンナップ", ["end"] = "エンド",
} do
  words { ["sheet." .. word] = { ja = ja } }
end

-- Everyday words for the same things
for word, also in pairs {
  hp = { "最大HP", "ヒットポイント", "耐久力", "max HP" }, lp = { "最大LP", "ライフポイント", "max LP" },
  weapons = { "武器" }, weapon = { "武器" }, counter = { "突き返し" }, defense = { "防御力" },
  arts = { "特技", "必殺技", "スキル" }, spares = { "予備", "予備武器" }, kind = { "種類", "タイプ" },
  minion = { "雑魚", "ザコ", "モブ" }, mech = { "機体" }, melee = { "近接", "近距離" }, ranged = { "遠隔", "遠距離" },
  minor = { "マイナーアクション" }, major = { "メジャーアクション" }, auto = { "オートタイミング", "リアクション", "割り込み" },
  always = { "パッシブ", "passive" }, cost = { "消費", "消費HP", "代償" }, damage = { "威力" }, aim = { "target" },
  self = { "自分" }, ally = { "仲間" }, foe = { "相手", "enemy" }, limit = { "制限", "回数" }, trigger = { "契機", "トリガー" },
  round = { "1ターン1回", "ラウンド1回", "1ラウンド1回" }, fight = { "1戦闘1回", "シーン1回", "1シーン1回" },
  bodyguard = { "かばう", "庇う", "カバー" }, field_repair = { "修理", "応急修理" }, sweeping_arc = { "なぎ払い" },
  minion_focus = { "エネミーの補正下限" },
} do
  words { [word] = { also = also } }
end

-- What questions are about, for the conditions of the best play.
words {
  ["about.action"] = { ja = "行動" },
  ["about.actor"] = { ja = "行動者" },
  ["about.amount"] = { en = "damage", ja = "ダメージ" },
  ["about.area"] = { en = "area attack", ja = "範囲攻撃" },
  ["about.attacker"] = { ja = "攻撃者" },
  ["about.counter"] = { ja = "突き返し" },
  ["about.draw"] = { en = "weapon drawn", ja = "取り出す武装" },
  ["about.moment"] = { ja = "タイミング" },
  ["about.opponent"] = { ja = "相手" },
  ["about.purpose"] = { en = "purpose of the roll", ja = "判定の目的" },
  ["about.score"] = { en = "score to beat", ja = "相手の達成値" },
  ["about.source"] = { ja = "原因" },
  ["about.stat"] = { ja = "能力値" },
  ["about.trigger"] = { ja = "きっかけ" },
  ["about.unit"] = { ja = "判定するユニット" },
  ["about.weapon"] = { ja = "武装" },
}
