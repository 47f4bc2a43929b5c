-- What the odds report about each fighter and each side, up to the moment that the fight is decided.

measure("falls", {
  doc = "The fighter is put out of the fight: unconscious, mortally wounded or dead.",
  doc_ja = "気絶、致命傷、死亡のどれかで戦えなくなる",
  en = "falls", ja = "戦闘不能",
  event = { "unconscious", "mortally_wounded", "dead", "destroyed" },
})

measure("mortal_wound", {
  doc = "The fighter is mortally wounded.",
  doc_ja = "致命傷を負う",
  en = "mortal wound", ja = "致命傷",
  event = "mortally_wounded",
})

measure("dies", {
  doc = "The fighter dies.",
  doc_ja = "死亡する",
  en = "dies", ja = "死亡", event = { "dead", "destroyed" },
})

measure("damage_dealt", {
  doc = "The injury that the fighter's hits deal, after DR and wounding.",
  doc_ja = "攻撃で与えた負傷。防護点とダメージ型の倍率を適用した後の値",
  en = "damage dealt", ja = "与ダメージ",
  event = "damage", who = "attacker", amount = "injury",
})

measure("damage_taken", {
  doc = "The injury from the hits on the fighter, after DR and wounding. Bleeding and mishaps are no part of it.",
  doc_ja = "攻撃で受けた負傷。防護点とダメージ型の倍率を適用した後の値で、出血やファンブルの分は含まない",
  en = "damage taken", ja = "被ダメージ",
  event = "damage", who = "target", amount = "injury",
})

measure("hp_left", {
  doc = "The fighter's HP, which may be below 0.",
  doc_ja = "残りのHP。0を下回ることもある",
  en = "HP left", ja = "残りHP", field = "hp",
})

-- The short names of events. In English, an event that has none is called by its id.

for id, ja in pairs {
  turn = "手番", starts_unconscious = "気絶したまま開始", starts_awake = "意識を取り戻して開始",
  starts_near_collapse = "HP0以下で開始", attack_roll = "命中判定", defense_roll = "能動防御", check_roll = "その他の判定",
  no_attempt = "判定不可", contest_won = "勝負に勝利", contest_tied = "勝負の引き分け", resisted = "抵抗",
  step_forward = "前へステップ", step_back = "後ろへステップ", advance = "移動", turn_and_advance = "向きを変えて移動",
  stay = "その場にとどまる", crawl = "低い姿勢で移動", detour = "迂回", halted = "足止め", escape = "逃走",
  do_nothing = "何もしない", turn_lost = "体勢の立て直し", aim = "狙い", aim_lost = "狙いの中断", evaluate = "見極め",
  feint = "フェイント", feint_worked = "フェイント成功", feint_failed = "フェイント失敗", concentrate = "集中",
  concentration_lost = "集中の中断", wait = "待機", pick_up = "拾う", reloading = "装填中", reloaded = "装填完了",
  change_reach = "持ち替え", stow = "しまう", discard = "捨てる", discard_failed = "捨てられない", drop = "取り落とし",
  unready = "非準備", swing = "振り攻撃", thrust = "突き攻撃", shoot = "射撃", throw = "投擲",
  maneuver_lost = "行動の不発", second_blow_lost = "2回目の攻撃の不発", miss = "命中失敗", fumble = "ファンブル",
  critical_hit = "クリティカル", no_defense = "能動防御なし", retreat = "後退", dodged = "よけ成功", parried = "受け成功",
  blocked = "止め成功", off_balance = "バランス喪失", hit = "命中", damage = "ダメージ決定", no_injury = "負傷なし",
  reeling = "ふらつき", major_wound = "大怪我", stunned = "朦朧", still_stunned = "朦朧の継続", stun_over = "朦朧から回復",
  unconscious = "気絶", mortally_wounded = "致命傷", dead = "死亡", destroyed = "肉体の喪失",
} do
  words { ["event." .. id] = { ja = ja } }
end

words {
  ["event.lot"] = { en = "lot for the turn order", ja = "行動順のくじ" },
  ["event.starts_out"] = { en = "takes no part", ja = "不参加" },
  ["event.starts_halved"] = { en = "starts at half Move", ja = "移動力半減で開始" },
  ["event.circle_side"] = { en = "circles to the side", ja = "側面へ回り込み" },
  ["event.circle_rear"] = { en = "circles behind", ja = "背後へ回り込み" },
  ["event.face"] = { en = "turns round", ja = "方向転換" },
  ["event.posture"] = { en = "change of posture", ja = "姿勢変更" },
  ["event.close_enter"] = { en = "enters close combat", ja = "近接戦闘の開始" },
  ["event.close_leave"] = { en = "leaves close combat", ja = "近接戦闘から離脱" },
  ["event.all_out_attack"] = { en = "All-Out Attack", ja = "全力攻撃" },
  ["event.all_out_defense"] = { en = "All-Out Defense", ja = "全力防御" },
  ["event.wait_over"] = { en = "cuts in from a Wait", ja = "待機からの割り込み" },
  ["event.draw"] = { en = "readies an item", ja = "準備" },
  ["event.re_ready"] = { en = "readies again", ja = "構え直し" },
  ["event.lands"] = { en = "item lands", ja = "物が落ちる" },
  ["event.strike"] = { en = "other blow", ja = "その他の白兵攻撃" },
  ["event.stray"] = { en = "stray shot", ja = "流れ弾" },
  ["event.hand_parried"] = { en = "parried bare-handed", ja = "素手で受け成功" },
  ["event.hp_lost"] = { en = "HP lost", ja = "HP減少" },
  ["event.fall"] = { en = "falls down", ja = "転倒" },
}
