package vm

import (
	"errors"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"sunaba/core/memory"
	"sunaba/core/problem"
)

func TestFillingMemoryMeetsALimitAndFreesIt(t *testing.T) {
	memory.SetLimit(64 << 20)
	defer memory.SetLimit(0)
	// Each would keep 100 MB or more, and then end.
	for name, source := range map[string]string{
		"tables":      "local t for i = 1, 1e5 do local n = {} n.x = t t = n end",
		"strings":     "local s, t = ('x'):rep(1e6), {} for i = 1, 200 do t[i] = s .. i end",
		"far index":   "local a = {} for i = 1, 50 do a[i] = {} a[i][2e5] = 1 end",
		"constructor": "local a for i = 1, 12 do a = { a, [5e5] = 1 } end",
		"in pcall":    "pcall(function() local s, t = ('x'):rep(1e6), {} for i = 1, 200 do t[i] = s .. i end end)",
	} {
		t.Run(name, func(t *testing.T) {
			machine := New(Config{Instructions: 1e9})
			machine.ProvideFunctions(Functions{"pcall": machine.PCall})
			_, err := machine.run("\n" + source)
			if wantError(t, err, "test.lua:2: ", "64 MB", "--max-memory"); !errors.Is(err, problem.ErrLimit) {
				t.Errorf("not marked as a limit: %v", err)
			}
			if err := memory.Check(30 << 20); err != nil {
				t.Errorf("the memory is still held: %v", err)
			}
			if _, err := machine.run("local s = ('x'):rep(1e6) for i = 1, 200 do local garbage = s .. i end"); err != nil {
				t.Errorf("the VM did not survive: %v", err)
			}
		})
	}
}

func TestTheClockStopsOnlyACallsOwnWork(t *testing.T) {
	const work = "for i = 1, 1e5 do end"
	machine := newVM()
	machine.budget.allowed = 0
	_, err := machine.run("pcall(function() " + work + " end)")
	if wantError(t, err, "test.lua:1: ", "seconds"); !errors.Is(err, problem.ErrLimit) {
		t.Errorf("not marked as a limit: %v", err)
	}
	machine.Untimed(func() { _, err = machine.run(work) })
	if err != nil {
		t.Error(err)
	}
}

func TestAGapInAListIsPaidFor(t *testing.T) {
	for _, write := range []string{"t[9e5] = 1", "rawset(t, 9e5, 1)", "table.insert(t, 9e5, 1)"} {
		_, err := newVM().run("for i = 1, 3 do local t = {} " + write + " end")
		wantError(t, err, "test.lua:1: ", "instructions")
	}
}

func TestAListEndsInNoNilsForTheLengthToSearch(t *testing.T) {
	for _, change := range []string{"t[5000] = nil", "t[5000] = 1 t[5000] = nil", "t[5000] = 1 table.remove(t)"} {
		results, err := newVM().run("local t = { 7 } " + change + " return t")
		if err != nil {
			t.Fatal(err)
		}
		if lastSlot := results[0].(*lua.LTable).Remove(0); lastSlot != lua.LNumber(7) {
			t.Errorf("after %s, the array ends in %v", change, lastSlot)
		}
	}
}

func TestAHugeMessageIsClipped(t *testing.T) {
	for source, end := range map[string]string{
		"error(('あ'):rep(1e5) .. 'the end', 1)": "the end", "return ('x'):rep(1e5) .. {}": "that it was set",
	} {
		_, err := newVM().run(source)
		if wantError(t, err, "test.lua:1: ", " … ", end); len(err.Error()) > maxMessageBytes || strings.ContainsRune(err.Error(), '\uFFFD') {
			t.Errorf("%s gives %d bytes, or a broken character", source, len(err.Error()))
		}
	}
}
