package luabind

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
	"sunaba/luabind/internal/rulebook"
	"sunaba/luabind/internal/vm"
)

// A step that reads many values, as the choice of a target does, is seldom met twice. But the rules that it
// consults each read little, so in a simulation their results are kept.
//
// A call is remembered only if nothing could tell the memo from the call:
//
//   - All that loading made is frozen, and the fight is read-only, so the subject is the only thing that
//     the call could change. It must be plain or a flat table, and the call must only read its entries.
//   - The result must be plain, or a new flat table that has never held anything but its entries.
//   - A memo costs as many instructions as the call did, and is used only as deep in other calls as the
//     call itself has run, so it meets the same limits.

const (
	// mostMemos is the number of entries at which all memos are forgotten. An entry takes about 100 bytes.
	mostMemos = 100_000
	// widestMemo is the most values that one place in a subject may take.
	widestMemo = 64
)

// memos holds the results of calls on one roster.
type memos struct {
	roster  *fight.Roster
	byRule  map[*rulebook.Rule]*subjectNode
	entries int
}

// subjectNode is reached by the keys and values of a subject, in order.
type subjectNode struct {
	fight.Memo
	values []lua.LValue
	next   []*subjectNode
}

// memoResult is the result of a call: a plain value, or else the keys and values of a table.
type memoResult struct {
	value        lua.LValue
	entries      []lua.LValue
	instructions int
	// depth is the deepest at which the call has run.
	depth vm.Depth
}

// flatten appends a plain value, or the keys and values of a flat table. A flat table was made by the
// running step, has no metatable, and holds only plain values.
func (r *Rules) flatten(flat []lua.LValue, value lua.LValue) ([]lua.LValue, bool) {
	table, ok := value.(*lua.LTable)
	if !ok {
		return append(flat, value), r.isPlain(value)
	}
	if table.Metatable != lua.LNil || r.vm.Frozen(table) {
		return nil, false
	}
	for key, entry := range vm.Entries(table) {
		if !r.isPlain(key) || !r.isPlain(entry) {
			return nil, false
		}
		flat = append(flat, key, entry)
	}
	return flat, true
}

// isPlain reports whether all values that are == to this one behave alike.
func (r *Rules) isPlain(value lua.LValue) bool {
	switch v := value.(type) {
	case lua.LNumber:
		return v != 0 || !math.Signbit(float64(v))
	case *lua.LUserData:
		return r.handles.Owns(v)
	case lua.LString, lua.LBool, *lua.LNilType:
		return true
	}
	return false
}

// memoOf returns nil for a subject that is neither plain nor flat, or for which there is no room.
func (r *Rules) memoOf(rule *rulebook.Rule, subject lua.LValue) *fight.Memo {
	var room [16]lua.LValue
	flat, ok := r.flatten(room[:0], subject)
	if !ok {
		return nil
	}
	if r.memos.roster != r.tx.Roster() || r.memos.entries > mostMemos {
		r.memos = memos{roster: r.tx.Roster(), byRule: map[*rulebook.Rule]*subjectNode{}}
	}
	node := r.memos.byRule[rule]
	if node == nil {
		node = &subjectNode{}
		r.memos.byRule[rule] = node
	}
	for _, value := range flat {
		at := slices.Index(node.values, value)
		if at < 0 {
			if len(node.values) == widestMemo {
				return nil
			}
			at = len(node.values)
			node.values = append(node.values, value)
			node.next = append(node.next, &subjectNode{})
			r.memos.entries++
		}
		node = node.next[at]
	}
	return &node.Memo
}

// call runs a rule, or gives what it gave before.
func (r *Rules) call(L *lua.LState, rule *rulebook.Rule, subject lua.LValue) (result lua.LValue) {
	var memo *fight.Memo
	if r.tx.Memoizes() && r.observer.surveyor == nil {
		memo = r.memoOf(rule, subject)
	}
	if memo == nil {
		return r.callAfresh(L, rule, subject)
	}
	depth := vm.DepthOf(L)
	if known, ok := memo.Recall(r.tx).(*memoResult); ok {
		if depth.Within(known.depth) {
			r.vm.Charge(L, known.instructions)
			return known.toLua(L)
		}
		// The call might meet a limit of the stack here, so it has to run once at this depth.
		result = r.callAfresh(L, rule, subject)
		known.depth = known.depth.Max(depth)
		return result
	}
	gained := memo.Learn(r.tx, func() any {
		left := r.vm.InstructionsLeft()
		table, _ := subject.(*lua.LTable)
		onlyRead := r.vm.OnlyReads(table, func() { result = r.callAfresh(L, rule, subject) })
		known, ok := r.newMemoResult(result, subject)
		if !onlyRead || !ok {
			return nil
		}
		known.instructions = left - r.vm.InstructionsLeft()
		known.depth = depth
		r.memos.entries += 1 + len(known.entries)/4
		return known
	})
	r.memos.entries += gained
	return result
}

// newMemoResult fails unless what toLua makes of the copy would behave just as result does.
func (r *Rules) newMemoResult(result, subject lua.LValue) (*memoResult, bool) {
	table, isTable := result.(*lua.LTable)
	if !isTable {
		return &memoResult{value: result}, r.isPlain(result)
	}
	entries, isFlat := r.flatten(nil, table)
	if !isFlat || result == subject || vm.KeySlots(table) != len(entries)/2 {
		return nil, false
	}
	return &memoResult{entries: entries}, true
}

func (known *memoResult) toLua(L *lua.LState) lua.LValue {
	if known.value != nil {
		return known.value
	}
	table := L.CreateTable(0, 0)
	for pair := range slices.Chunk(known.entries, 2) {
		L.RawSet(table, pair[0], pair[1])
	}
	return table
}
