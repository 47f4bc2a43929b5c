package luabind

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/fight"
)

// A step that reads much, as the choice of a target does, is seldom met twice. But the rules that it
// consults each read little, so in a simulation their results are kept.

const (
	// mostMemos is the number of entries at which they are all forgotten. One takes about 100 bytes.
	mostMemos = 100_000
	// widestMemo is the most values that one place in a subject may take.
	widestMemo = 64
)

// memos holds the results of calls on one roster.
type memos struct {
	roster  *fight.Roster
	byRule  map[*rule]*subjectNode
	entries int
}

// subjectNode is reached by the keys and values of a subject, in order.
type subjectNode struct {
	fight.Memo
	values []lua.LValue
	next   []*subjectNode
}

// remembered is the result of a call: a plain value, or else the keys and values of a table.
type remembered struct {
	value        lua.LValue
	entries      []lua.LValue
	instructions int
}

// flatten appends a plain value, or a table's keys and values if they all are. It fails for anything else,
// and for a table that is more than its entries.
func (r *Rules) flatten(flat []lua.LValue, value lua.LValue) ([]lua.LValue, bool) {
	table, ok := value.(*lua.LTable)
	if !ok {
		return append(flat, value), r.isPlain(value)
	}
	if table.Metatable != lua.LNil || r.vm.Frozen(table) {
		return nil, false
	}
	for key, entry := table.Next(lua.LNil); key != lua.LNil; key, entry = table.Next(key) {
		if flat = append(flat, key, entry); !r.isPlain(key) || !r.isPlain(entry) {
			return nil, false
		}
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

// memoOf returns nil if there is no room for such a subject.
func (r *Rules) memoOf(called *rule, flat []lua.LValue) *fight.Memo {
	if r.memos.roster != r.tx.Roster() || r.memos.entries > mostMemos {
		r.memos = memos{roster: r.tx.Roster(), byRule: map[*rule]*subjectNode{}}
	}
	node := r.memos.byRule[called]
	if node == nil {
		node = &subjectNode{}
		r.memos.byRule[called] = node
	}
	for _, value := range flat {
		at := slices.Index(node.values, value)
		if at < 0 && len(node.values) == widestMemo {
			return nil
		} else if at < 0 {
			at, node.values, node.next = len(node.next), append(node.values, value), append(node.next, &subjectNode{})
			r.memos.entries++
		}
		node = node.next[at]
	}
	return &node.Memo
}

// call runs a rule, or gives what it gave before.
func (r *Rules) call(L *lua.LState, called *rule, subject lua.LValue) (result lua.LValue) {
	if !r.tx.Memoizes() || r.survey != nil {
		return r.callAfresh(L, called, subject)
	}
	var room [16]lua.LValue
	var memo *fight.Memo
	flat, ok := r.flatten(room[:0], subject)
	if ok {
		memo = r.memoOf(called, flat)
	}
	if memo == nil {
		return r.callAfresh(L, called, subject)
	}
	if known, ok := memo.Recall(r.tx).(*remembered); ok {
		r.vm.Charge(L, known.instructions)
		return known.revive(L)
	}
	gained := memo.Learn(r.tx, func() any {
		left := r.vm.InstructionsLeft()
		result = r.callAfresh(L, called, subject)
		if after, _ := r.flatten(nil, subject); !slices.Equal(after, flat) || result == subject && result.Type() == lua.LTTable {
			return nil
		}
		known := &remembered{value: result, instructions: left - r.vm.InstructionsLeft()}
		if known.entries, ok = r.flatten(nil, result); !ok {
			return nil
		} else if result.Type() == lua.LTTable {
			known.value = nil
		}
		r.memos.entries += 1 + len(known.entries)/4
		return known
	})
	r.memos.entries += gained
	return result
}

func (known *remembered) revive(L *lua.LState) lua.LValue {
	if known.value != nil {
		return known.value
	}
	table := L.CreateTable(0, 0)
	for pair := range slices.Chunk(known.entries, 2) {
		table.RawSet(pair[0], pair[1])
	}
	return table
}
