-- Knights and their lances.
sheet("seat", { doc = "The blows that unhorse it.", min = 1, required = true })
sheet("skill", { default = 3, min = 0, max = 6 })
sheet("pace", { kind = "number", default = function(knight) return knight.skill / 2 end })
sheet("plate", { index = { "helm", "chest" }, default = 0 })

-- "before" is an ordinary key here: how many blows a lance has struck before this fight.
item_kind("lance", { role = "actor", en = "lance", ja = "槍", keys = { force = { default = 1 }, before = { default = 0 } } })
sheet("lances", { of = "lance", list = true })

field("seat", { max = "seat", on_min = "unhorse" })
field("stance", { values = { "open", "braced" }, reset = "turn" })
field("renown", { reset = "session" })
field("cracks", { scope = "lance" })
field("passes", { scope = "fight", bookkeeping = true })

effect("barbed", { adjust = { force = function(force) return force:add("barbs", 1) end } })
lance("ash", { en = "ash lance", ja = "トネリコの槍", before = 2 })
lance("oak", { force = 2, after = { force = function(_act, _force, lance) lance.cracks = lance.cracks + 1 end } })

option.define("crowd", { doc = "Whether the crowd has a say.", default = false })
words { seat = { en = "seat", ja = "鞍" }, hit = { en = "hit", ja = "命中" }, miss = { en = "miss", ja = "失敗" } }

rule.define("status", "What show displays.", function(knight)
  return { bars = { { "seat", knight.seat, knight.sheet.seat } }, conditions = knight.seat == 0 and { "unhorsed" } or {} }
end)
