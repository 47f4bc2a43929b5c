package odds

import (
	"slices"

	"sunaba/core/dice"
	"sunaba/core/fight"
	"sunaba/core/internal/stepcache"
	"sunaba/core/internal/stream"
)

// Day is some fights in a row, which carry their lasting fields by name as a fight.Session does. It goes on for as long as the
// first side of its first fight wins, and its outcome is that of the last fight played. Only the first may have begun.
type Day []Start

// DayFight is what one fight of a day came to, in the trials that reached it. Those are its Trials, which may be 0.
type DayFight struct {
	Sampled
	Reached Estimate
}

// DayDice is Dice for the fight at a place in a day, from 0.
func DayDice(seed uint64, trial, place int) dice.Roller {
	return stream.NewRoller(keyInDay(stream.Trial(seed, trial), place))
}

// keyInDay gives the first fight the dice that it has by itself.
func keyInDay(trial uint64, place int) uint64 {
	if place == 0 {
		return trial
	}
	return stream.Part(trial, place)
}

// dayPlayer plays the trials of one day on one goroutine.
type dayPlayer struct {
	fights []dayFight
	// played counts the fights of the latest trial.
	played int
	// carried holds the latest value of each lasting field that the trial has changed, by the number of its path.
	carried   []carriedValue
	converted map[conversion]int32
}

type dayFight struct {
	*stepcache.Player
	// goesOn is the place of the outcome after which the day goes on.
	goesOn  int
	lasting []lastingSlot
}

type lastingSlot struct {
	roster     *fight.Roster
	ref        fight.Ref
	slot, path int
	// opening is its value if the day has not changed the field.
	opening int32
}

// carriedValue has no source if there is none.
type carriedValue struct {
	source *lastingSlot
	word   int32
}

type conversion struct {
	carriedValue
	to *lastingSlot
}

func newDayPlayer(fights []fight.Fight, players []*stepcache.Player) *dayPlayer {
	d, party := &dayPlayer{converted: map[conversion]int32{}}, fights[0].Roster().Outcomes()[0]
	paths := map[string]int{}
	for place, f := range fights {
		roster, opening := f.Roster(), f.Pack().Opening
		own := dayFight{Player: players[place], goesOn: slices.Index(roster.Outcomes(), party)}
		for _, ref := range roster.Refs() {
			if len(fights) == 1 || !roster.Slot(ref).Lasts() {
				continue
			}
			slot := lastingSlot{roster: roster, ref: ref, slot: roster.Position(ref), opening: fight.Session{}.Opening(roster, ref)}
			if slot.slot < len(opening) {
				slot.opening = opening[slot.slot]
			}
			path := fight.FoldName(roster.Path(ref))
			if _, isEarlier := paths[path]; isEarlier && place > 0 {
				own.Carries(slot.slot)
			} else if !isEarlier {
				paths[path] = len(paths)
			}
			slot.path = paths[path]
			own.lasting = append(own.lasting, slot)
		}
		d.fights = append(d.fights, own)
	}
	d.carried = make([]carriedValue, len(paths))
	return d
}

// play leaves each fight's result in its player. After an error, played counts the fights before the one that failed.
func (d *dayPlayer) play(trial uint64) error {
	clear(d.carried)
	for d.played = 0; d.played < len(d.fights); {
		f := &d.fights[d.played]
		for i := 0; i < len(f.lasting) && d.played > 0; i++ {
			f.Opening[f.lasting[i].slot] = d.openingOf(&f.lasting[i])
		}
		if err := f.Play(keyInDay(trial, d.played)); err != nil {
			return err
		}
		for i := range f.lasting {
			if slot := &f.lasting[i]; f.Closing[slot.slot] != d.openingOf(slot) {
				d.carried[slot.path] = carriedValue{slot, f.Closing[slot.slot]}
			}
		}
		d.played++
		if f.Outcome() != f.goesOn {
			break
		}
	}
	return nil
}

func (d *dayPlayer) openingOf(slot *lastingSlot) int32 {
	const mostConversions = 100_000
	value := d.carried[slot.path]
	if value.source == nil {
		return slot.opening
	}
	word, known := d.converted[conversion{value, slot}]
	if !known {
		session := fight.Session{}
		session.Carry(value.source.roster, value.source.ref, value.word)
		word = session.Opening(slot.roster, slot.ref)
		if len(d.converted) < mostConversions {
			d.converted[conversion{value, slot}] = word
		}
	}
	return word
}
