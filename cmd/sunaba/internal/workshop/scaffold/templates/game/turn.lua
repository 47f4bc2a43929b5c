--en Fighters, and the course of a fight.
--ja キャラクターと、戦闘の流れ。
local common = require("common")

--en What an encounter file says about each unit.
--ja 戦闘ファイルで、ユニットごとに書く項目。
sheet("hp", { doc = "Hit points.", min = 1, required = true })
sheet("armor", { doc = "What an attack roll must reach.", default = 10 })
sheet("bonus", { doc = "What the unit adds to its attack rolls.", default = 0 })
sheet("damage", { doc = "The dice of the unit's weapon.", kind = "dice", default = "1d6" })
sheet("speed", { doc = "The unit with the highest speed acts first.", default = 0 })

--en What can change during a fight is a field. This one starts from the sheet's hp.
--ja 戦闘中に変わる値はフィールドです。これはシートの hp から始まります。
field("hp", { doc = "Hit points left.", max = "hp" })

--en The schedule names the rules that make up a round. An inner list runs for each unit.
--ja 1ラウンドを構成するルールの名前です。内側のリストはユニットごとに実行されます。
schedule {
  round = { { "turn" } },
  initiative = { "initiative" },
  takes_turn = "takes_turn",
  after_action = "victory",
  status = "status",
}

rule.define("initiative", "The fastest acts first.", function(unit) return unit.speed end)

rule.define("takes_turn", { doc = "Only a unit that is standing takes a turn.", returns = "boolean" }, common.standing)

question("action", {
  doc = "The action of this turn.",
  kind = "action",
  en = "What does {unit} do?",
  ja = "{unit}の行動は？",
})

rule.define("turn", "A unit takes one action.", function(unit) offer("action", unit) end)

rule.define("victory", "The last side standing wins.", function(unit)
  if #common.foes(unit) == 0 then fight.finish(unit.side) end
end)

rule.define("status", { doc = "What the status table shows for a unit.", returns = "table" }, function(unit)
  return { bars = { { "hp", unit.hp, unit.sheet.hp } }, conditions = {} }
end)
