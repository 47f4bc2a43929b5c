--en Fighters, and the course of a fight.
--ja キャラクターと、戦闘の流れ。
local common = require("common")

--en What an encounter file says about each unit.
--ja 戦闘のファイルで、ユニットごとに書く項目。
sheet("hp", { doc = "{{Hit points.|ヒットポイント}}", min = 1, required = true })
sheet("armor", { doc = "{{What an attack roll must reach.|命中に必要な値}}", default = 10 })
sheet("bonus", { doc = "{{What the unit adds to its attack rolls.|命中判定に足す値}}", default = 0 })
sheet("damage", { doc = "{{The dice of the unit's weapon.|武器のダメージのダイス}}", kind = "dice", default = "1d6" })
sheet("speed", { doc = "{{The unit with the highest speed acts first.|高いユニットから行動する}}", default = 0 })

--en These names are shown in Japanese, and an encounter may use them as keys.
--ja 日本語の名前です。表示に使われ、戦闘のファイルにもこの名前で書けます。
words {
  hp = { ja = "HP" }, armor = { ja = "装甲" }, bonus = { ja = "修正" }, damage = { ja = "ダメージ" }, speed = { ja = "素早さ" },
  red = { ja = "赤" }, blue = { ja = "青" },
}

--en What can change during a fight is a field. This one starts from the sheet's hp.
--ja 戦闘中に変わる値はフィールドです。これはシートのHPから始まります。
field("hp", { doc = "{{Hit points left.|残りのHP}}", max = "hp" })

--en The schedule names the rules that make up a round. An inner list runs for each unit.
--ja 1ラウンドを構成するルールの名前です。内側のリストはユニットごとに実行されます。
schedule {
  round = { { "turn" } },
  initiative = { "initiative" },
  takes_turn = "takes_turn",
  after_action = "victory",
  status = "status",
}

rule.define("initiative", "{{The fastest acts first.|素早さの高い順に行動する}}", function(unit) return unit.speed end)

rule.define("takes_turn", { doc = "{{Only a unit that is standing takes a turn.|立っているユニットだけが手番を得る}}", returns = "boolean" }, common.standing)

question("action", {
  doc = "{{The action of this turn.|この手番の行動}}",
  kind = "action",
  en = "What does {unit} do?", --en
  ja = "{unit}の行動は？",
})

rule.define("turn", "{{A unit takes one action.|ユニットは行動を1つ行う}}", function(unit) offer("action", unit) end)

rule.define("victory", "{{The last side standing wins.|最後まで立っていた陣営が勝つ}}", function(unit)
  if #common.foes(unit) == 0 then fight.finish(unit.side) end
end)

rule.define("status", { doc = "{{What the status table shows for a unit.|状態の表に出す内容}}", returns = "table" }, function(unit)
  return { bars = { { "hp", unit.hp, unit.sheet.hp } }, conditions = {} }
end)
