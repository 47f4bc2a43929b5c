-- What the fight says, in English and Japanese. words.lua has the names of modifiers and answers.

--- Makes a function that declares events at one level. The log indents an event by its level.
local function at_level(level)
  return function(id, en, ja) event(id, { level = level, en = en, ja = ja }) end
end

local turn = at_level(1)
local deed = at_level(2)
local detail = at_level(3)

event("fight.round", { en = "── Second {number} ──", ja = "── 第{number}ターン ──" })
event("fight.unfinished", {
  en = "The fight is unfinished after {rounds:second|seconds}.",
  ja = "{rounds}ターンたっても決着はつかなかった。",
})
event("fight.table", { level = 3, en = "{table} {dice}: {result}", ja = "{table} {dice}：{result}" })
turn("lot", "{unit} ties for the turn order, and draws {dice} place {place} of the {tied} who tie so far.",
  "{unit}は行動順が同値のため、くじを引いた{dice}：ここまでの同値{tied}人中{place}番目。")
turn("turn", "▶ {unit}", "▶ {unit}")

-- What carries over from the last fight

turn("starts_out", "{unit} takes no part ({state}).", "{unit}は戦闘に加われない（{state}）。")
turn("starts_unconscious", "{unit} is still unconscious, at {hp} HP.", "{unit}はHP {hp}で、気絶したままだ。")
turn("starts_awake", "{unit} has come round since the last fight.", "{unit}は前の戦闘の後で意識を取り戻している。")
turn("starts_near_collapse", "{unit} starts at {hp} HP, and must roll to stay conscious.",
  "{unit}はHP {hp}で戦闘に入る。意識を保つには判定が必要だ。")
turn("starts_halved", "{unit} starts {state}, at half Move and Dodge.",
  "{unit}は{state}のため、移動力と「よけ」が半分になっている。")

-- Rolls

detail("attack_roll", "{unit} rolls to hit ({skill}) {dice} {rolled}: {grade}",
  "{unit}の命中判定（{skill}）{dice} {rolled}：{grade}")
detail("defense_roll", "{unit} defends ({skill}) {dice} {rolled}: {grade}",
  "{unit}の能動防御（{skill}）{dice} {rolled}：{grade}")
detail("check_roll", "{unit} rolls {purpose} ({skill}) {dice} {rolled}: {grade}, margin {margin}",
  "{unit}の{purpose}（{skill}）{dice} {rolled}：{grade}（目標値との差 {margin}）")
detail("no_attempt", "{unit} cannot even try: the target ({skill}) is below 3.",
  "{unit}の目標値（{skill}）は3未満のため、判定できない。")
deed("contest_won", "{unit} wins the contest, by {margin}.", "{unit}が勝負に勝った（勝利度{margin}）。")
deed("contest_tied", "The contest is a tie.", "勝負は引き分けだ。")
deed("resisted", "{unit} resists.", "{unit}は抵抗した。")

-- Movement and posture

deed("step_forward", "{unit} steps forward, to {to} m.", "{unit}は前へステップした（{to}m地点）。")
deed("step_back", "{unit} steps back, to {to} m.", "{unit}は後ろへステップした（{to}m地点）。")
deed("advance", "{unit} moves to {to} m ({cost} of Move {points}).",
  "{unit}は{to}m地点へ移動した（{cost}／移動力{points}）。")
deed("turn_and_advance", "{unit} turns and moves to {to} m ({cost} of Move {points}).",
  "{unit}は向きを変え、{to}m地点へ移動した（{cost}／移動力{points}）。")
deed("stay", "{unit} stays put.", "{unit}はその場にとどまった。")
deed("crawl", "{unit} shuffles to {to} m.", "{unit}は低い姿勢のまま{to}m地点へ動いた。")
deed("detour", "{unit} makes a detour to {to} m ({cost} of Move {points}).",
  "{unit}は敵を迂回して{to}m地点へ移動した（{cost}／移動力{points}）。")
deed("circle_side", "{unit} runs round to {target}'s side ({cost} of Move {points}).",
  "{unit}は{target}の側面に回り込んだ（{cost}／移動力{points}）。")
deed("circle_rear", "{unit} runs round behind {target} ({cost} of Move {points}).",
  "{unit}は{target}の背後に回り込んだ（{cost}／移動力{points}）。")
deed("face", "{unit} turns, and faces {facing}.", "{unit}は向きを変えた（{facing}向き）。")
deed("halted", "{unit} is stopped at {at} m.", "{unit}は{at}m地点で足を止められた。")
deed("escape", "{unit} escapes from the fight.", "{unit}は戦場から逃げ去った。")
deed("posture", "{unit} is now {posture}.", "{unit}は姿勢を変えた（{posture}）。")
deed("close_enter", "{unit} closes with {target}: close combat.", "{unit}は{target}に近接戦闘を挑んだ。")
deed("close_leave", "{unit} breaks away from {target}.", "{unit}は{target}との近接戦闘から離脱した。")

-- Maneuvers

deed("do_nothing", "{unit} does nothing.", "{unit}は何もしない。")
deed("turn_lost", "{unit} spends the turn regaining balance.", "{unit}は体勢を立て直すのに精一杯で、何もできない。")
deed("all_out_attack", "{unit} throws caution away: All-Out Attack ({option}).",
  "{unit}は守りを捨てた。全力攻撃（{option}）！")
deed("all_out_defense", "{unit} takes All-Out Defense ({guard}).", "{unit}は全力防御（{guard}）の構えをとった。")
deed("aim", "{unit} aims the {weapon} at {target} (+{bonus}).",
  "{unit}は{weapon}で{target}に狙いをつけた（+{bonus}）。")
detail("aim_lost", "{unit} loses the aim.", "{unit}の狙いが解けた。")
deed("evaluate", "{unit} studies {target} (+{bonus}).", "{unit}は{target}の動きを見極めている（+{bonus}）。")
deed("feint", "{unit} feints at {target} ({weapon}).", "{unit}は{weapon}で{target}にフェイントをかけた。")
detail("feint_worked", "{target} falls for it, and will defend against {unit} at -{penalty}.",
  "{target}は引っかかった。{unit}への能動防御に-{penalty}。")
detail("feint_failed", "{target} is not fooled.", "{target}は引っかからない。")
deed("concentrate", "{unit} concentrates ({turns:turn|turns}).", "{unit}は集中している（{turns}ターン目）。")
detail("concentration_lost", "{unit}'s concentration breaks.", "{unit}の集中が途切れた。")
deed("wait", "{unit} waits (trigger: {trigger}; response: {response}).",
  "{unit}は待機した（条件：{trigger}、行動：{response}）。")
deed("wait_over", "{unit} was waiting for this, and cuts in!", "待機していた{unit}が割り込む！")

-- Gear

deed("draw", "{unit} readies the {item}.", "{unit}は{item}を準備した。")
deed("pick_up", "{unit} picks up the {item}.", "{unit}は{item}を拾った。")
deed("re_ready", "{unit} brings the {item} back to ready.", "{unit}は{item}を構え直した。")
deed("reloading", "{unit} is reloading the {item} ({left:turn|turns} to go).",
  "{unit}は{item}を装填している（あと{left}ターン）。")
deed("reloaded", "{unit} has the {item} loaded.", "{unit}は{item}を装填し終えた。")
deed("change_reach", "{unit} shifts grip on the {item}, to reach {reach}.", "{unit}は{item}を長さ{reach}に持ち替えた。")
deed("stow", "{unit} puts the {item} away.", "{unit}は{item}をしまった。")
detail("discard_failed", "{unit} cannot get the {item} off.", "{unit}は{item}を捨てられなかった。")
deed("discard", "{unit} lets go of the {item}.", "{unit}は{item}を捨てた。")
detail("drop", "{unit} drops the {item}.", "{unit}は{item}を落とした。")
detail("lands", "The {item} lies at {at} m.", "{item}は{at}m地点に落ちた。")
detail("unready", "{unit}'s {item} is unready.", "{unit}の{item}は非準備になった。")

-- Attack and defense

deed("swing", "{attacker} swings the {weapon} at {target}.", "{attacker}は{target}に{weapon}を振るう。")
deed("thrust", "{attacker} thrusts the {weapon} at {target}.", "{attacker}は{target}に{weapon}を突き出す。")
deed("strike", "{attacker} goes for {target} ({weapon}).", "{attacker}は{weapon}で{target}を攻撃する。")
deed("shoot", "{attacker} shoots the {weapon} at {target}, {distance} m away.",
  "{attacker}は{distance}m先の{target}を{weapon}で撃つ。")
deed("throw", "{attacker} throws the {weapon} at {target}, {distance} m away.",
  "{attacker}は{distance}m先の{target}に{weapon}を投げる。")
deed("maneuver_lost", "{unit}'s maneuver comes to nothing.", "{unit}の行動は不発に終わった。")
deed("second_blow_lost", "{unit} cannot strike the second blow.", "{unit}は2回目の攻撃を行えない。")
deed("stray", "The attack flies on, towards {target}!", "それた攻撃が{target}に向かう！")
detail("miss", "A miss.", "攻撃は外れた。")
detail("fumble", "{attacker} fumbles!", "{attacker}のファンブル！")
detail("critical_hit", "A critical hit: {target} gets no defense!", "クリティカル！ {target}は能動防御を行えない。")
detail("no_defense", "No defense: {reason}.", "能動防御は行えない：{reason}。")
detail("retreat", "{unit} retreats to {to} m.", "{unit}は後退した（{to}m地点）。")
detail("dodged", "{unit} dodges.", "{unit}はよけた。")
detail("parried", "{unit} parries with the {with}.", "{unit}は{with}で受けた。")
detail("hand_parried", "{unit} parries bare-handed.", "{unit}は素手で受けた。")
detail("blocked", "{unit} blocks with the {with}.", "{unit}は{with}で止めた。")
detail("off_balance", "{unit} is off balance, and loses the next turn.",
  "{unit}はバランスを崩した。次のターンは何もできない。")

-- Injury

detail("hit", "A hit on {target}!", "{target}に命中！")
detail("damage", "Damage {dice} ({damage}), {type} ×{wounding}: {injury} to {target}",
  "ダメージ {dice}（{damage}）、{type}×{wounding}：{target}に{injury}点")
detail("no_injury", "{unit} is unhurt.", "{unit}は無傷だ。")
detail("hp_lost", "{unit}: HP {from} → {to}", "{unit}：HP {from} → {to}")
detail("reeling", "{unit} is reeling, at half Move and Dodge.", "{unit}はふらつき、移動力と「よけ」が半分になった。")
detail("major_wound", "It is a major wound.", "大怪我だ。")
detail("stunned", "{unit} is stunned.", "{unit}は朦朧状態になった。")
deed("still_stunned", "{unit} is still stunned.", "{unit}はまだ朦朧としている。")
deed("stun_over", "{unit} shakes off the stun.", "{unit}は朦朧状態から回復した。")
detail("fall", "{unit} falls down.", "{unit}は転倒した。")
deed("unconscious", "{unit} is unconscious.", "{unit}は気絶した。")
deed("mortally_wounded", "{unit} is mortally wounded.", "{unit}は致命傷を負った。")
deed("dead", "{unit} is dead.", "{unit}は死亡した。")
deed("destroyed", "{unit} is dead, and the body is destroyed.", "{unit}は死亡し、肉体も失われた。")
