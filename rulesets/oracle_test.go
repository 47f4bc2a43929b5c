package rulesets

import (
	"hash/fnv"
	"math/bits"
	"testing"

	"sunaba/core/fight"
	"sunaba/core/odds"
)

// This file holds one duel of cadaver written by hand from the game's rules, with the simulation's dice as
// docs/odds.md describes them. It is an oracle, and the measure of what speed the machine can give.

// oracleDuel is the plain duel with table criticals, one reflex die in each defense, and overdrive to the death.
var oracleDuel = setting("critical=table",
	"Red.answers.reflex_dice=1", "Red.answers.at_zero_hp=overdrive", "Red.answers.release_overdrive=false",
	"Blue.answers.reflex_dice=1", "Blue.answers.at_zero_hp=overdrive", "Blue.answers.release_overdrive=false")

const golden = 0x9e3779b97f4a7c15

func splitMix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func labelKey(label string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(label))
	return hash.Sum64()
}

var labelKeys = [...]uint64{labelKey("attack"), labelKey("defense"), labelKey("damage"), labelKey("critical.table")}

// d6Stream is the position of a label's next roll.
type d6Stream uint64

// roll returns the sum, and the count of fives and sixes.
func (s *d6Stream) roll(count int) (sum, hits int) {
	at := uint64(*s)
	for range count {
		at += golden
		face, _ := bits.Mul64(splitMix(at), 6)
		sum, hits = sum+int(face)+1, hits+int(face>>2)
	}
	*s += golden << 16 & (1<<64 - 1)
	return sum, hits
}

type mech struct {
	melee, reflex, defense, hp, lp int
	overdrive, out                 bool
}

func (m *mech) loseLP(amount int) {
	m.lp = max(0, m.lp-amount)
	m.out = m.overdrive && m.lp == 0
}

func (m *mech) loseHP(amount int) {
	if m.hp = max(0, m.hp-amount); m.hp == 0 {
		m.overdrive, m.out = m.lp > 0, m.lp == 0
	}
}

type handDuel struct {
	attack, defense, damage, table d6Stream
}

func (d *handDuel) hit(target *mech, critical bool) {
	const power = 3
	multiplier := 1
	if critical {
		switch row, _ := d.table.roll(1); row {
		case 1:
			multiplier = 2
		case 2:
			target.defense = max(0, target.defense-1)
		case 3:
			target.melee = max(1, target.melee-1)
		case 4:
			target.reflex = max(1, target.reflex-1)
		case 5:
			if target.loseLP(1); target.out {
				return
			}
		case 6:
			if target.out = target.overdrive; !target.out {
				target.loseHP(target.hp)
			}
			return
		}
	}
	rolled, _ := d.damage.roll(2)
	if dealt := (rolled+power)*multiplier - target.defense; target.overdrive {
		target.loseLP(dealt)
	} else {
		target.loseHP(dealt)
	}
}

// playByHand returns whether red wins, and in which round.
func playByHand(seed uint64, trial int) (redWins bool, rounds int) {
	key := splitMix(splitMix(seed+golden) + uint64(trial)*golden)
	stream := func(label int) d6Stream { return d6Stream(splitMix(key ^ labelKeys[label])) }
	d := handDuel{stream(0), stream(1), stream(2), stream(3)}
	red, blue := mech{melee: 5, reflex: 3, defense: 3, hp: 30, lp: 6}, mech{melee: 4, reflex: 2, defense: 3, hp: 30, lp: 6}
	for rounds = 1; ; rounds++ {
		attacker, defender := &red, &blue
		if blue.reflex > red.reflex || blue.reflex == red.reflex && blue.hp < red.hp {
			attacker, defender = defender, attacker
		}
		for range 2 {
			_, score := d.attack.roll(attacker.melee)
			_, against := d.defense.roll(defender.melee + 1)
			if score > against {
				d.hit(defender, score-against >= 3)
			} else if against > score {
				d.hit(attacker, against-score >= 3)
			}
			if red.out || blue.out {
				return blue.out, rounds
			}
			attacker, defender = defender, attacker
		}
	}
}

func TestEachTrialOfTheDuelGoesAsItDoesByHand(t *testing.T) {
	const seed, trials = 7, 50_000
	wins, lengths := 0, map[int]int{}
	_, first := start(plainDuel, oracleDuel)
	for trial := 1; trial <= trials; trial++ {
		redWins, rounds := playByHand(seed, trial)
		if lengths[rounds]++; redWins {
			wins++
		}
		if f := first; trial <= 40 {
			if err := f.Play(fight.Auto{Roller: odds.Dice(seed, trial)}, nil); err != nil || (f.Outcome() == "red") != redWins || f.Round() != rounds {
				t.Errorf("trial %d: %s wins in round %d (%v); by hand red wins: %t, in round %d", trial, f.Outcome(), f.Round(), err, redWins, rounds)
			}
		}
	}
	sampled := must(odds.Sample(starter(plainDuel, oracleDuel), odds.Config{Seed: seed, Trials: trials}))
	if got, want := sampled.Outcomes[0].P.Value, float64(wins)/trials; got != want {
		t.Errorf("red wins %v of the trials, and %v by hand", got, want)
	}
	for rounds, count := range sampled.Lengths {
		if count != lengths[rounds] {
			t.Errorf("%d trials take %d rounds, and %d by hand", count, rounds, lengths[rounds])
		}
	}
}
