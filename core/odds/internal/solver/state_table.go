package solver

import "math"

// row holds a state's words, then its mark, then as floats the chance of each outcome and its rounds.
type row []uint64

// A mark is one of these, or else the state's place among the open ones, from 1.
const (
	unvisited = 0
	solved    = math.MaxUint64
)

const chunkRows = 1 << 12

// stateTable holds a row for each state, in chunks that never move.
type stateTable struct {
	words, stride, count int
	chunks               [][]uint64
	// index is a hash table of row numbers from 1.
	index []uint32
	// fetched only keeps the loads of prefetch from being optimized away.
	fetched uint64
}

func newStateTable(words, columns int) *stateTable {
	return &stateTable{words: words, stride: words + 1 + columns, index: make([]uint32, 1<<8)}
}

func (t *stateTable) row(number uint32) row {
	at := int((number-1)%chunkRows) * t.stride
	return t.chunks[(number-1)/chunkRows][at : at+t.stride]
}

func (t *stateTable) stateIn(r row) state {
	var words [stateWords]uint64
	copy(words[:], r[:t.words])
	return stateOf(words)
}

func (s state) hash() uint64 {
	h := s.a*0x9e3779b97f4a7c15 ^ s.b*0xbf58476d1ce4e5b9 ^ s.c*0x94d049bb133111eb ^ s.d*0xd6e8feb86659fd93
	return (h ^ h>>32) * 0x9e3779b97f4a7c15 >> 32
}

func (t *stateTable) holds(r row, s state) bool {
	return r[0] == s.a && (t.words < 2 || r[1] == s.b) && (t.words < 3 || r[2] == s.c) && (t.words < 4 || r[3] == s.d)
}

// prefetch loads what finding each state will need. These loads do not wait for one another, so they
// take hardly longer than one.
func (t *stateTable) prefetch(states []successor) {
	mask, sum := uint64(len(t.index)-1), uint64(0)
	for i := range states {
		sum += uint64(t.index[states[i].hash()&mask])
	}
	for i := range states {
		if number := t.index[states[i].hash()&mask]; number != 0 {
			sum += t.row(number)[0]
		}
	}
	t.fetched = sum
}

// find returns a state's row, which it adds if need be.
func (t *stateTable) find(s state) row {
	mask := uint64(len(t.index) - 1)
	at := s.hash() & mask
	for ; t.index[at] != 0; at = (at + 1) & mask {
		if r := t.row(t.index[at]); t.holds(r, s) {
			return r
		}
	}
	if t.count%chunkRows == 0 {
		t.chunks = append(t.chunks, make([]uint64, chunkRows*t.stride))
	}
	t.count++
	t.index[at] = uint32(t.count)
	r, words := t.row(t.index[at]), s.words()
	copy(r, words[:t.words])
	if 3*t.count > len(t.index) {
		t.grow()
	}
	return r
}

// growth is the size in bytes of the larger index that the next chunk of rows will need, or 0.
func (t *stateTable) growth() int {
	if 3*(t.count+chunkRows) > len(t.index) {
		return 2 * 4 * len(t.index)
	}
	return 0
}

func (t *stateTable) grow() {
	t.index = make([]uint32, 2*len(t.index))
	mask := uint64(len(t.index) - 1)
	for number := uint32(1); int(number) <= t.count; number++ {
		at := t.stateIn(t.row(number)).hash() & mask
		for t.index[at] != 0 {
			at = (at + 1) & mask
		}
		t.index[at] = number
	}
}

func (t *stateTable) mark(r row) *uint64 { return &r[t.words] }

func (t *stateTable) values(r row) values { return values(r[t.words+1:]) }

// values is the floats of a row.
type values []uint64

func (v values) get(column int) float64 { return math.Float64frombits(v[column]) }

func (v values) set(column int, value float64) { v[column] = math.Float64bits(value) }

func (v values) add(column int, value float64) { v.set(column, v.get(column)+value) }

// addShare adds p times each of theirs.
func (v values) addShare(p float64, theirs values) {
	for column := range v {
		v.add(column, p*theirs.get(column))
	}
}
