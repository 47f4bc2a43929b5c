package fight

import (
	"slices"

	"sunaba/core/dice"
)

// Recorder gives a step its dice, and is told of everything else that the step depends on or does.
type Recorder interface {
	dice.Roller
	// Read comes before each read of one of a Packed's Slots, and Write before each write.
	Read(slot int)
	Write(slot int, word int32)
	// ReadConstant comes before each use of something that Fight.Constants lists.
	ReadConstant(Ref)
	// Act comes before each attempt to do more than read, even in code that may only look.
	Act()
	// Calls may return nil.
	Calls() CallCache
}

// CallCache remembers calls that only look at a fight, so that Rules need not make them twice. A call and its
// result are each a list of words, which mean whatever the Rules choose, and are known by their numbers.
// Rules that use a cache must run the step CallStep.
type CallCache interface {
	// Number returns the number of a list. It returns 0 if the cache is full.
	Number(words []int32) int32
	// Words returns the list that has a number. The caller must not change it.
	Words(number int32) []int32
	// Recall returns the result that a call has in the fight as it is, or 0 if that is not known.
	Recall(call int32) (result int32, err error)
	// Learn runs work, which makes a call, and reports whether it kept the result. The result 0 is one that has
	// no words. The cost leaves out the inner calls that were recalled or kept.
	Learn(call int32, work func() (result int32, cost Cost)) (kept bool)
	// Spend adds to the cost of the step itself.
	Spend(Cost)
	// Unseen says why the innermost step or call is running.
	Unseen() Unseen
	// Brief reports that the cache serves only a few fights, so that a call is worth keeping only if it soon recurs.
	Brief() bool
}

// Unseen names the first input of a step or a call that had a value which the cache had not seen there. That is a roll
// with this label, or else the call with this number, or else this slot. Slot is -1 if the step itself is new.
type Unseen struct {
	Roll string
	Call int32
	Slot int
}

// CallStep makes one call of a CallCache by way of Learn, and does nothing else. Its argument "call" is the call's number.
const CallStep = "@call"

// Cost is how near some work comes to the limits of the Rules. The Work of inner calls adds up, while only the greatest
// of their Depths adds to the caller's. A step that takes more than 4,000,000 of Work or 150 of Depth in all is run with no
// CallCache, so Rules should choose units in which they meet no limit before that.
type Cost struct {
	Work, Depth int
}

// Calls returns nil unless the step is being recorded, and may remember calls.
func (tx *Tx) Calls() CallCache {
	if tx.recorder == nil {
		return nil
	}
	return tx.recorder.Calls()
}

func (tx *Tx) noteRead(slot int) {
	if tx.recorder != nil {
		tx.recorder.Read(slot)
	}
}

// act comes before all that a step does besides reading. It fails if tx may only look.
func (tx *Tx) act() error {
	if tx.recorder != nil {
		tx.recorder.Act()
	}
	if tx.readOnly {
		return errReadOnly
	}
	return nil
}

// Record runs a step of f's rules on the Slots of a Packed. Decisions are left to pins and tactics, unless the recorder is a Source.
// It changes the slots in place, even if it fails. The effect has no Slots or Written, since the recorder is told of each write.
func (f *Fight) Record(slots []int32, step Step, recorder Recorder) (Effect, error) {
	source, decides := recorder.(Source)
	if !decides {
		source = Auto{recorder}
	}
	outcomeSlot := len(f.roster.slots)
	stage := slots[outcomeSlot+1]
	tx := &Tx{
		next:   Fight{rules: f.rules, roster: f.roster, slots: slots[:outcomeSlot], round: int(min(stage, inRounds))},
		source: source, inputs: inputs{unused: slices.Clone(step.received)},
		recorder: recorder, ownsSlots: true, readOnly: step.Name == CallStep,
	}
	if stage == inLastRound {
		tx.next.maxRounds = tx.next.round
	}
	if slots[outcomeSlot] != 0 {
		tx.next.outcome = f.roster.Outcomes()[slots[outcomeSlot]-1]
	}
	outcome, round := tx.next.outcome, tx.next.round
	if err := tx.perform(step); err != nil {
		return Effect{}, err
	}
	effect := Effect{
		Queued: tx.queued, Ends: tx.next.outcome != outcome, BeginsRound: tx.next.round > round,
		Events: tx.next.Events(0), LogBytes: tx.next.logBytes,
	}
	if effect.Ends {
		recorder.Write(outcomeSlot, tx.next.outcomeNumber())
		slots[outcomeSlot] = tx.next.outcomeNumber()
	}
	return effect, nil
}
