package memo

// Remembering a call is not always worth its cost, so a function is dropped if its record is poor. That changes no result.

const (
	// patience is how many more of a function's calls may be refused than are remembered.
	patience = 8
	// A function is judged once it has run so many times. It is short if it takes fewer instructions than this.
	runsToJudge, shortCall = 64, 30
	// innerCall is how many instructions each call that a function makes counts for.
	innerCall = 15
)

// record is how the calls of a function have gone.
type record struct {
	recalled, learned, refused int
	// alone counts the calls that ran without their caller, and instructions is what the learned calls took.
	alone, instructions int
	dropped             bool
	// tooRare drops the function for as long as the cache is the same.
	tooRare bool
}

func (m *Memos) drop(f *Function) {
	f.dropped = true
	m.divert(f)
}

// noteRefused notes a call that could not be remembered.
func (m *Memos) noteRefused(f *Function) {
	f.refused++
	if f.refused > patience+f.recalled+f.learned {
		m.drop(f)
	}
}

// noteLearned drops a short function that takes tables, since writing those costs more than the call. But one that often runs
// alone stays: it turns many states into a few results, which spares its callers.
func (m *Memos) noteLearned(f *Function, instructions int, takesTables bool) {
	f.learned++
	f.instructions += instructions
	isShort := f.learned >= runsToJudge && f.instructions < shortCall*f.learned
	sparesCallers := 4*f.alone >= f.learned
	if takesTables && isShort && !sparesCallers {
		m.drop(f)
	}
	// A brief cache has no time to learn most of the tables that a function is given.
	seldomRecurs := f.learned >= runsToJudge && 5*f.recalled < f.learned
	if takesTables && seldomRecurs && !f.IsSearch && m.cache.Brief() {
		f.tooRare = true
		m.divert(f)
	}
}
