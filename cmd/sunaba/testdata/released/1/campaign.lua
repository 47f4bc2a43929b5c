-- Plays some jousts in one session, and reports the renown after each. A late knight rides in the last.
local args = sunaba:args { jousts = 2 }
local session, rows = sunaba:session(), {}

for joust = 1, args.jousts do
  local f = session:fight("./joust/encounters/final.toml", { set = { ["Rose.skill"] = 6, ["Iris.tactics"] = "idle" } })
  if joust == args.jousts then f:start():add { name = "Fern", side = "blue", seat = 1, tactics = "idle" } end
  f:next_turn():next_round():finish()
  rows[joust] = { joust = joust, winner = f.outcome, rounds = f.round, renown = f:unit("Rose").renown }
end

sunaba:equal(sunaba:roll("2d6+1", { dice = { 3, 4 } }), 8)
sunaba:contains(select(2, sunaba:roll("Weather", { dice = { 5 }, tables = { "weather.txt" } })), "rain")
sunaba:equal(sunaba:odds("2d6>=7").success.exact, "7/12")
sunaba:fails(function() sunaba:fight("nowhere.toml") end, "nowhere.toml")
sunaba:report({ "joust", "winner", "rounds", "renown" }, rows)
