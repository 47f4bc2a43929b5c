-- Deep cuts and stabs bleed: each turn, roll HT or lose 1 HP, until a roll succeeds.
-- 出血：深い切り傷と刺し傷は出血する。毎ターン生命力判定を行い、成功するまで1点ずつ負傷する。

option.define("bleeds_from", {
  doc = "The least cutting or impaling injury that bleeds.",
  doc_ja = "出血が始まる「切り」「刺し」の負傷の大きさ",
  default = 3, min = 1,
})

field("bleeding", { doc = "The fighter's open wounds. Each is -1 to the roll to stop bleeding.",
  doc_ja = "開いている傷口の数。1つにつき止血の判定に-1", max = 5 })
event("bleeding", { level = 3, en = "{unit} is bleeding.", ja = "{unit}は出血している。" })
event("stanched", { level = 3, en = "{unit}'s bleeding stops.", ja = "{unit}の出血が止まった。" })
words { bleeding = { ja = "出血" }, open_wounds = { ja = "傷口" }, stanched = { ja = "止血" }, bleeds_from = { ja = "出血する負傷" } }

rule.after("damage.apply", function(hit)
  if hit.injury < option.get("bleeds_from") then return end
  if hit.type ~= "cut" and hit.type ~= "imp" then return end
  hit.target.bleeding = math.min(5, hit.target.bleeding + 1)
  emit("bleeding", { unit = hit.target })
end)

rule.define("bleeding.roll", {
  doc = "A bleeding fighter rolls HT: success stops the bleeding, and failure costs 1 HP.",
  doc_ja = "止血の判定：出血しているユニットが生命力で判定し、成功すれば血が止まり、失敗すれば1点負傷する。",
}, function(unit)
  local skill = rule.call("skill.stat", { unit = unit, stat = "ht" }):add("open_wounds", -unit.bleeding)
  local result = rule.call("check.roll", { unit = unit, purpose = "bleeding", skill = skill })
  if not result.success then return rule.call("injury.take", { unit = unit, amount = 1 }) end
  unit.bleeding = 0
  emit("stanched", { unit = unit })
end)

rule.after("maneuver.end", function(act)
  if act.actor.bleeding > 0 and not act.interrupts then queue("bleeding.roll", act.actor) end
end)

rule.after("unit.status", function(unit, status)
  if unit.bleeding > 0 then table.insert(status.conditions, "bleeding") end
end)
