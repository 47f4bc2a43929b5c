package vm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func listed(table *lua.LTable, next func(*lua.LTable, lua.LValue) (lua.LValue, lua.LValue)) (entries []lua.LValue) {
	for key, value := next(table, lua.LNil); key != lua.LNil; key, value = next(table, key) {
		entries = append(entries, key, value)
	}
	return entries
}

// Many tables take random keys, so they share shapes, outgrow them, and use up the room for new ones.
func TestATableWithAShapeBehavesAsGopherLuasOwn(t *testing.T) {
	machine, random := newVM(), rand.New(rand.NewPCG(1, 2))
	var ours, theirs []*lua.LTable
	for range 1500 {
		our, their := machine.NewTable(), machine.L.NewTable()
		ours, theirs = append(ours, our), append(theirs, their)
		for range random.IntN(40) {
			var key, value lua.LValue = lua.LString(fmt.Sprint("k", random.IntN(1+len(ours)/40))), lua.LNumber(random.IntN(9))
			if random.IntN(40) == 0 {
				key = lua.LTrue
			}
			if random.IntN(4) == 0 {
				value = lua.LNil
			}
			machine.setAny(machine.L, our, key, value)
			their.RawSet(key, value)
		}
	}
	if machine.shapes.count != mostShapes {
		t.Errorf("only %d shapes were made", machine.shapes.count)
	}
	for i, their := range theirs {
		if got, want := listed(ours[i], nextEntry), listed(their, (*lua.LTable).Next); !slices.Equal(got, want) {
			t.Fatalf("table %d holds %v, want %v", i, got, want)
		}
	}
}

func TestUnsetTakesBackTheLastKeyWithOrWithoutAShape(t *testing.T) {
	for _, hasShape := range []bool{true, false} {
		machine := newVM()
		table := machine.NewTable()
		machine.Set(table, "a", lua.LTrue)
		if !hasShape {
			unshare(fieldsOf(table))
		}
		machine.Set(table, "b", lua.LTrue)
		machine.Unset(table, "b")
		machine.Set(table, "c", lua.LTrue)
		machine.Set(table, "b", lua.LTrue)
		if got := Keys(table); !slices.Equal(got, []string{"a", "c", "b"}) {
			t.Errorf("with a shape: %v; the keys are %v", hasShape, got)
		}
	}
}

func TestARecycledTableIsAsNew(t *testing.T) {
	machine := newVM()
	machine.config.Prepare = func() { machine.Recycle(true) }
	loaded, err := machine.run(`local META = { __index = function() return 1 end }
	return function()
		local t = {}
		local isNew = next(t) == nil and #t == 0 and t.missing == nil
		for i = 1, 50 do t[i], t["k" .. i % 12], t[i + 0.5] = i, i, i end
		setmetatable(t, META)
		return isNew
	end, function() local t = { a = 1, b = 2 } t.c = 3 return #t end`)
	if err != nil {
		t.Fatal(err)
	}
	machine.Freeze(loaded)
	for range 3 {
		if got, err := machine.Call(loaded[0]); err != nil || got[0] != lua.LTrue {
			t.Errorf("got %v, %v", got, err)
		}
	}
	// The one allocation is the list of results.
	if allocations := testing.AllocsPerRun(100, func() { _, _ = machine.Call(loaded[1]) }); allocations > 1 {
		t.Errorf("a call that makes a table allocates %v times", allocations)
	}
}

func TestAFileThatLoadsLaterMayStillChangeWhatWasFolded(t *testing.T) {
	machine := newVM()
	loaded, err := machine.run(`limits = { most = 1 } return function() return limits.most end`)
	if err != nil {
		t.Fatal(err)
	}
	machine.Freeze(loaded)
	machine.Thaw()
	if _, err := machine.run(`limits.most = 2`); err != nil {
		t.Fatal(err)
	}
	machine.Freeze(loaded)
	if got, err := machine.Call(loaded[0]); err != nil || got[0] != lua.LNumber(2) {
		t.Errorf("got %v, %v", got, err)
	}
}
