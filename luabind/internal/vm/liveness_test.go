package vm

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// capturedIn marks the registers that a closure may read, whatever the function's own code does with them.
func capturedIn(proto *lua.FunctionProto) (captured registerSet) {
	for pc, code := range proto.Code {
		if in := instruction(code); in.opcode() == lua.OP_CLOSURE {
			reads := usageAt(proto, pc).reads
			for word := range captured {
				captured[word] |= reads[word]
			}
		}
	}
	return captured
}

func TestAProgramGivesTheSameWithItsDeadRegistersSpoiled(t *testing.T) {
	spoiled := 0
	for seed := range uint64(*programs) {
		source, machine := constants+generate(seed), newVM()
		live, captured := map[*lua.FunctionProto][]registerSet{}, map[*lua.FunctionProto]registerSet{}
		machine.Observe(unobserving{})
		machine.budget.beforeEach = func() {
			thread := machine.budget.thread
			frame, proto := thread.currentFrame, thread.currentFrame.Fn.Proto
			if live[proto] == nil {
				live[proto], captured[proto] = liveRegisters(proto), capturedIn(proto)
			}
			shared := captured[proto]
			for register := range min(int(proto.NumUsedRegisters), thread.reg.top-frame.LocalBase) {
				if !live[proto][frame.Pc-1].has(register) && !shared.has(register) {
					thread.reg.array[frame.LocalBase+register] = lua.LString("spoiled")
					spoiled++
				}
			}
		}
		got, err := machine.run(source)
		if want := evaluate(t, source); err != nil || got[0].String() != want {
			t.Fatalf("program %d gives\n%v %v\nwant\n%s\n%s", seed, got, err, want, source)
		}
	}
	if spoiled == 0 {
		t.Error("no register was spoiled")
	}
}

type unobserving struct{}

func (unobserving) Writing(*lua.LTable, lua.LValue, lua.LValue) {}

func (unobserving) Reading(*lua.LTable, lua.LValue) {}
