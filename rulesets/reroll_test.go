package rulesets

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
	"sunaba/core/ruleset"
)

func withLua(t *testing.T, overrides ruleset.Overrides, source string) ruleset.Overrides {
	t.Helper()
	file := filepath.Join(t.TempDir(), "house.lua")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	overrides.Houses = append(overrides.Houses, &ruleset.Node{Dir: here, Value: file})
	return overrides
}

// RATING is what each total of 2d6 is worth. A total of 10 or more is rolled again, and added.
const ratingLua = "local RATING = { 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 7 }\n"

// ratingChances solves P(n) = Σ p(r) × [r < 10 and rating[r] = n, or r ≥ 10 and P(n - rating[r])].
func ratingChances() []float64 {
	chances := make([]float64, 400)
	for n := range chances {
		for r := 2; r <= 12; r++ {
			p, worth := float64(6-max(r-7, 7-r))/36, ratingOf(r)
			if r < 10 && worth == n {
				chances[n] += p
			} else if r >= 10 && worth <= n {
				chances[n] += p * chances[n-worth]
			}
		}
	}
	return chances
}

func ratingOf(total int) int { return []int{0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 7}[total-1] }

// Each of these defines lookup(subject), which rolls on the rating table.
var waysToReroll = map[string]string{
	"a while loop": `local function lookup()
		local rolled = roll.sum("k", "2d6")
		local total = RATING[rolled]
		while rolled >= 10 do rolled = roll.sum("k", "2d6"); total = total + RATING[rolled] end
		return total end`,
	"faces by index": `local function lookup()
		local total = 0
		repeat
			local faces, sum = roll.faces("k", 2, 6), 0
			for i = 1, #faces do if faces[i] > 0 then sum = sum + faces[i] end end
			total = total + RATING[sum]
		until sum < 10
		return total end`,
	"faces that are read twice": `local function lookup()
		local total = 0
		repeat
			local faces = roll.faces("k", 2, 6)
			total = total + RATING[faces[1] + faces[2]]
		until faces[1] + faces[2] < 10
		return total end`,
	"faces that are sorted": `local function lookup()
		local total = 0
		repeat
			local faces = roll.faces("k", 2, 6)
			table.sort(faces)
			local sum = faces[1] + faces[2]
			total = total + RATING[sum]
		until sum < 10
		return total end`,
	"two dice in one sum": `local function lookup()
		local total = 0
		repeat local sum = roll.sum("k", "1d6+1d6"); total = total + RATING[sum] until sum < 10
		return total end`,
	"a closure and a table": `local function lookup()
		local tally, last = { total = 0 }, 12
		local function once() last = roll.sum("k", "2d6"); tally.total = tally.total + RATING[last] end
		while last >= 10 do once() end
		return tally.total end`,
	"a tail call": `local function again(total)
		local sum = roll.sum("k", "2d6")
		if sum >= 10 then return again(total + RATING[sum]) end
		return total + RATING[sum] end
		local function lookup() return again(0) end`,
	"a function that calls itself": `local function lookup()
		local sum = roll.sum("k", "2d6")
		if sum >= 10 then return RATING[sum] + lookup() end
		return RATING[sum] end`,
	"a rule that calls itself": `rule.define("k", "k", function()
		local sum = roll.sum("k", "2d6")
		return RATING[sum] + (sum >= 10 and rule.call("k") or 0) end)
		local function lookup() return rule.call("k") end`,
	"a rule in a loop": `rule.define("k", "k", function() return roll.sum("k", "2d6") end)
		local function lookup()
		local total = 0
		repeat local sum = rule.call("k"); total = total + RATING[sum] until sum < 10
		return total end`,
	"a table that rolls on itself": `local rows = {}
		for sum = 2, 12 do
			rows[sum - 1] = { sum, "row", function() return RATING[sum] + (sum >= 10 and rule.call("k") or 0) end }
		end
		rule.define("k", "k", dice_table("2d6", rows))
		local function lookup() return rule.call("k") end`,
	"events and a field": `event("again", { en = "{total}" }) field("so_far", { scope = "fight" })
		local function lookup()
		repeat
			local sum = roll.sum("k", "2d6")
			fight.so_far = fight.so_far + RATING[sum]
			if sum >= 10 then emit("again", { total = fight.so_far }) end
		until sum < 10
		return fight.so_far end`,
}

func asFloat(p *big.Rat) float64 {
	value, _ := p.Float64()
	return value
}

func TestARollThatRepeatsIsExactHoweverItIsWritten(t *testing.T) {
	want := ratingChances()
	for name, source := range waysToReroll {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rules, _ := start(plainDuel, withLua(t, ruleset.Overrides{}, ratingLua+source+`
				notation("k", { patterns = { "k{bonus}" }, roll = function(typed) return { outcome = "k", total = lookup() + typed.bonus } end })`))
			found := must(must(rules.Notation(nil).Parse("k3")).Odds(1, nil))
			if found.Trials != 0 || found.CutOff == nil || asFloat(found.CutOff) > 1e-18 {
				t.Fatalf("got %d trials, and %v cut off", found.Trials, found.CutOff)
			}
			whole := new(big.Rat).Set(found.CutOff)
			for _, chance := range found.Distribution {
				whole.Add(whole, chance.P)
				if got := asFloat(chance.P); math.Abs(got-want[chance.Total-3]) > 1e-18+1e-14*got {
					t.Errorf("%d has the chance %v, want %v", chance.Total, got, want[chance.Total-3])
				}
			}
			if whole.Cmp(big.NewRat(1, 1)) != 0 {
				t.Errorf("the chances add up to %v", whole)
			}
		})
	}
}

func meanRating() (mean float64) {
	for n, p := range ratingChances() {
		mean += float64(n) * p
	}
	return mean
}

func TestAnActionThatRerollsIsExact(t *testing.T) {
	const queued = `rule.replace("damage.roll", function(hit)
		local sum = roll.sum("k", "2d6")
		hit.dealt = (hit.dealt or 0) + RATING[sum]
		queue(sum >= 10 and "damage.roll" or "damage.apply", hit) end)`
	replacing := func(way string) string {
		return waysToReroll[way] + ` rule.replace("damage.total", function() return modifiers("k", lookup()) end)`
	}
	for source, mean := range map[string]float64{
		replacing("a while loop"): meanRating(), replacing("events and a field"): meanRating(), queued: meanRating(),
		// A die that explodes has the mean 3.5 / (5/6).
		`rule.replace("damage.total", function() return modifiers("k", roll.sum("k", "10d6!")) end)`: 42,
	} {
		attack := oneAttack(t, started(t, plainDuel, withLua(t, setting("Blue.hp=9999", "Red.hp=9999"), ratingLua+source)))
		if got, want := asFloat(meanLoss(attack, "Blue.hp")), mean*(7689+1192)/19683; math.Abs(got-want) > 1e-12 || asFloat(attack.CutOff) > 1e-18 {
			t.Errorf("Blue loses %v on average, want %v, under %s", got, want, source)
		}
	}
}

// A rule's call is worked out once for all the numbers in its subject that it does not use, so each use must be seen.
func TestARerollThatUsesItsSubjectIsWorkedOutForEachValue(t *testing.T) {
	for _, read := range []string{
		"local n = s.margin", "local n = rawget(s, 'margin')", "local n; for _, v in pairs(s) do n = v end",
		"local n = lists.pluck({ s }, 'margin')[1]", "local n = setmetatable({}, { __index = s }).margin",
		"local n = tonumber((('margin'):gsub('%a+', s)))", "local n = rule.call('inner', s)",
	} {
		rules, _ := start(plainDuel, withLua(t, ruleset.Overrides{}, fmt.Sprintf(`
			rule.define("inner", "k", function(s) return s.margin end)
			rule.define("k", "k", function(s) %s
				local count = 0
				while roll.sum("k", "1d6") <= n do count = count + 1 end
				return count end)
			notation("k", { patterns = { "k{unused}" }, roll = function()
				return { outcome = "k", total = rule.call("k", { margin = roll.sum("n", "1d3") }) } end })`, read)))
		found := must(must(rules.Notation(nil).Parse("k1")).Odds(1, nil))
		// The count has the mean n / (6 - n).
		if got, want := odds.SpreadOf(found.Distribution).Mean, (1.0/5+2.0/4+3.0/3)/3; found.Trials != 0 || math.Abs(got-want) > 1e-12 {
			t.Errorf("%s: got the mean %v from %d trials, want %v", read, got, found.Trials, want)
		}
	}
}

func TestARerollThatCannotBeMergedIsRefusedByItsCause(t *testing.T) {
	_, f := start(plainDuel, withLua(t, duelAt(5, "bonus"), `question("again", { default = true })
		rule.replace("damage.rolled", function(hit)
			local total = 1
			while roll.sum("k", "2d6") >= 10 and ask("again", hit.attacker) do total = total + 1 end
			return total end)`))
	if _, err := odds.Solve(f, odds.SolveConfig{}); !errors.Is(err, odds.ErrTooLarge) || errors.Is(err, odds.ErrOverBudget) {
		t.Errorf("got %v", err)
	}
}

func convolve(a, b []float64) []float64 {
	sum := make([]float64, len(a)+len(b)-1)
	for i, p := range a {
		for j, q := range b {
			sum[i+j] += p * q
		}
	}
	return sum
}

func sumOfDice(die []float64, count int) []float64 {
	if count == 0 {
		return []float64{1}
	}
	return convolve(die, sumOfDice(die, count-1))
}

// plainDuelByHand gives Red's chance in the plain duel, from the chances of one die's successes.
func plainDuelByHand(hp int, die []float64) float64 {
	d6 := []float64{0, 1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6, 1. / 6}
	// Each attack is 5 dice against 4, whoever makes it, and the winner deals 2d6, or 4d6 by a margin of 3.
	// harms gives the chance of each loss in one attack, for Blue and for Red.
	harms, tie := [2][25]float64{}, 0.0
	for red, p := range sumOfDice(die, 5) {
		for blue, q := range sumOfDice(die, 4) {
			if red == blue {
				tie += p * q
				continue
			}
			loser, damageDice := 0, 2
			if red < blue {
				loser = 1
			}
			if max(red-blue, blue-red) >= 3 {
				damageDice = 4
			}
			for loss, r := range sumOfDice(d6, damageDice) {
				harms[loser][loss] += p * q * r
			}
		}
	}
	wins := make([][]float64, hp+1)
	for red := range wins {
		wins[red] = make([]float64, hp+1)
		wins[red][0] = 1
		for blue := 1; blue <= hp && red > 0; blue++ {
			for loss := 2; loss <= 24; loss++ {
				wins[red][blue] += (harms[0][loss]*wins[red][max(0, blue-loss)] + harms[1][loss]*wins[max(0, red-loss)][blue]) / (1 - tie)
			}
		}
	}
	return wins[hp][hp]
}

func TestADuelWithExplodingSixesIsSolved(t *testing.T) {
	if got := plainDuelByHand(15, []float64{2. / 3, 1. / 3}); math.Abs(got-0.692708832) > 1e-9 {
		t.Fatalf("with ordinary dice the calculation by hand gives %v", got)
	}
	// A die scores n with n sixes and then 1 to 4, or with n - 1 sixes and then a 5.
	exploding := []float64{4. / 6}
	for n := 1.0; n < 30; n++ {
		exploding = append(exploding, math.Pow(6, -n)*(4./6+1))
	}
	overrides := duelAt(15, "bonus")
	overrides.Houses = []*ruleset.Node{{Value: "exploding-sixes"}}
	_, f := start(plainDuel, overrides)
	solved := must(odds.Solve(f, odds.SolveConfig{}))
	if got, want := solved.Outcomes[0].P.Value, plainDuelByHand(15, exploding); math.Abs(got-want) > 1e-11 {
		t.Errorf("red wins %v, want %v", got, want)
	}
	if whole := solved.Outcomes[0].P.Value + solved.Outcomes[1].P.Value + solved.CutOff; solved.CutOff <= 0 || solved.CutOff > 1e-12 || math.Abs(whole-1) > 5e-15 {
		t.Errorf("%v is cut off, and the whole is %v", solved.CutOff, whole)
	}
}

func TestAFaultAfterARemoteRunOfRerollsLeavesTheOddsToSampling(t *testing.T) {
	const sixes = `local function sixes() local n = 0; while roll.sum("k", "1d6") == 6 do n = n + 1 end; return n end `
	rules, _ := start(plainDuel, withLua(t, ruleset.Overrides{}, sixes+`rule.define("sixes", "k", sixes)
		notation("k", { patterns = { "k{most}" }, roll = function(typed)
		local n = rule.call("sixes")
		assert(n < typed.most)
		return { outcome = "k", total = n } end })`))
	if found, err := must(rules.Notation(nil).Parse("k20")).Odds(1, nil); err != nil || found.Trials == 0 {
		t.Errorf("a remote fault: got %d trials and %v", found.Trials, err)
	}
	if _, err := must(rules.Notation(nil).Parse("k8")).Odds(1, nil); err == nil {
		t.Error("a fault with the chance 6^-8 is not reported")
	}
	f := started(t, plainDuel, withLua(t, ruleset.Overrides{}, sixes+`rule.replace("damage.rolled", sixes)
		rule.after("damage.apply", function(hit) assert(hit.dealt < 20) end)`))
	must(0, f.Act(fight.Command{Action: "attack", Actor: 1, Args: []fight.Value{"Blue"}}))
	if found, err := odds.Settle(f, odds.Config{Trials: 10}); err != nil || found.Trials == 0 {
		t.Errorf("an action: got %d trials and %v", found.Trials, err)
	}
}
