std = "lua51"
read_globals = { "lists" }
max_line_length = 160

stds.rules = {
  read_globals = {
    "schedule", "sheet", "field", "item_kind", "effect", "dice_table", "question", "tactics", "action", "event", "words",
    "queue", "ask", "offer", "emit", "modifiers", "rule", "option", "roll", "contest", "take_action", "can_take_action",
    "take_modifier", "notation", "measure", "importer",
  },
  globals = { "fight" },
}
stds.scenario = { read_globals = { "sunaba", "test" } }

files["rulesets"] = { std = "+rules", read_globals = { "weapon", "art", "shield", "armor", "trait" } }
files["luabind/testdata"] = { std = "+rules", read_globals = { "tool" } }
files["cmd"] = { std = "+rules" }
files["cmd/sunaba/testdata"] = { read_globals = { "weapon", "art", "trait", "lance" } }
files["cmd/sunaba/testdata/released/*/campaign.lua"] = { std = "lua51+scenario" }
files["**/*_test.lua"] = { std = "lua51+scenario" }
files["**/test.lua"] = { std = "lua51+scenario" }
files["scripts"] = { std = "+scenario" }
-- These declare the API's globals.
files["luabind/types"] = { allow_defined_top = true, globals = { "lists" }, ignore = { "131" } }
