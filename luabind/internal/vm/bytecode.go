package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// instruction is one of gopher-lua's. From its high bits down it has an opcode, and the operands A, C and B.
// Bx is the last two as one number.
type instruction uint32

const (
	opcodeShift, aShift, cShift = 26, 18, 9
	aMask, operandMask, bxMask  = 0xff, 0x1ff, 0x3ffff
	// B or C is the number of a constant if it has this bit, and otherwise the number of a register.
	constantBit = 0x100
)

func (i instruction) opcode() int { return int(i >> opcodeShift) }
func (i instruction) a() int      { return int(i >> aShift & aMask) }
func (i instruction) b() int      { return int(i & operandMask) }
func (i instruction) c() int      { return int(i >> cShift & operandMask) }
func (i instruction) bx() int     { return int(i & bxMask) }

// jump is how far the instruction jumps from the one after it.
func (i instruction) jump() int { return i.bx() - bxMask/2 }

func (i instruction) withOpcode(opcode int) uint32 {
	return uint32(opcode)<<opcodeShift | uint32(i)&(1<<opcodeShift-1)
}

// readKeysAsValues replaces each read of holder.name with one of holder["name"]. They do the same, but
// the first allocates a copy of the key whenever it calls __index, as every read from a unit does.
func readKeysAsValues(proto *lua.FunctionProto) {
	for pc, code := range proto.Code {
		if instruction(code).opcode() == lua.OP_GETTABLEKS {
			proto.Code[pc] = instruction(code).withOpcode(lua.OP_GETTABLE)
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		readKeysAsValues(inner)
	}
}

// pendingRead decodes the instruction that a thread is about to run. If that is holder[key], it returns the two,
// and otherwise Go nils.
func pendingRead(L *lua.LState) (holder, key lua.LValue) {
	frame := threadOf(L).currentFrame
	proto := frame.Fn.Proto
	// The counter has already moved on.
	next := instruction(proto.Code[frame.Pc-1])
	operand := func(bits int) lua.LValue {
		if bits&constantBit != 0 {
			return proto.Constants[bits&^constantBit]
		}
		return L.Get(1 + bits)
	}
	if next.opcode() == lua.OP_GETTABLE || next.opcode() == lua.OP_SELF {
		return operand(next.b()), operand(next.c())
	}
	return nil, nil
}

// folder copies a function's code for a frozen VM. There, a name such as math.abs or common.foes can never mean
// anything else, so the copy loads the value and does not look it up. Every instruction keeps its place.
type folder struct {
	globals  *lua.LTable
	original *lua.FunctionProto
	folded   *lua.FunctionProto
	// upvalues holds the values of the upvalues that are frozen, and Go nils for the rest.
	upvalues []lua.LValue
}

func foldFunction(fn *lua.LFunction) *lua.FunctionProto {
	upvalues := make([]lua.LValue, len(fn.Upvalues))
	for i, upvalue := range fn.Upvalues {
		upvalues[i] = upvalue.Value()
	}
	return fold(fn.Proto, fn.Env, upvalues)
}

func fold(proto *lua.FunctionProto, globals *lua.LTable, upvalues []lua.LValue) *lua.FunctionProto {
	f := folder{globals: globals, original: proto, folded: new(*proto), upvalues: upvalues}
	f.folded.Code = slices.Clone(proto.Code)
	f.folded.Constants = slices.Clip(proto.Constants)
	f.folded.FunctionPrototypes = slices.Clone(proto.FunctionPrototypes)
	landings := landingsOf(proto)
	for pc := 0; pc < len(proto.Code); pc++ {
		switch next := instruction(proto.Code[pc]); next.opcode() {
		case lua.OP_CLOSURE:
			pc += f.foldInner(next.bx(), proto.Code[pc+1:])
		case lua.OP_GETGLOBAL:
			// A global that is nil has to raise its error.
			if value := globals.RawGet(proto.Constants[next.bx()]); value != lua.LNil {
				pc = f.load(pc, value, landings)
			}
		case lua.OP_GETUPVAL:
			if value := upvalues[next.b()]; value != nil {
				pc = f.load(pc, value, landings)
			}
		}
	}
	return f.folded
}

// landingsOf marks the instructions that can be reached from other than the one before.
func landingsOf(proto *lua.FunctionProto) []bool {
	landings := make([]bool, len(proto.Code)+2)
	for pc, code := range proto.Code {
		switch next := instruction(code); next.opcode() {
		case lua.OP_JMP, lua.OP_FORLOOP, lua.OP_FORPREP:
			landings[pc+1+next.jump()] = true
		case lua.OP_LOADBOOL, lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_TESTSET, lua.OP_TFORLOOP:
			landings[pc+2] = true
		}
	}
	return landings
}

// foldInner folds a function that this one makes. The code after the instruction that makes it says where each of
// its upvalues comes from. It returns the count of those.
func (f folder) foldInner(number int, after []uint32) int {
	inner := f.original.FunctionPrototypes[number]
	upvalues := make([]lua.LValue, inner.NumUpvalues)
	for i := range upvalues {
		if source := instruction(after[i]); source.opcode() == lua.OP_GETUPVAL {
			upvalues[i] = f.upvalues[source.b()]
		}
	}
	f.folded.FunctionPrototypes[number] = fold(inner, f.globals, upvalues)
	return len(upvalues)
}

// load takes an instruction that gives a frozen value. It folds that with the reads of named entries which follow,
// and returns the place of the last.
func (f folder) load(pc int, value lua.LValue, landings []bool) int {
	if len(f.folded.Constants) > bxMask {
		return pc
	}
	first, register := pc, instruction(f.original.Code[pc]).a()
	for !landings[pc+1] {
		next := instruction(f.original.Code[pc+1])
		table, isTable := value.(*lua.LTable)
		readsEntry := next.opcode() == lua.OP_GETTABLE && next.a() == register && next.b() == register && next.c()&constantBit != 0
		if !isTable || !readsEntry {
			break
		}
		entry := table.RawGet(f.original.Constants[next.c()&^constantBit])
		if entry == lua.LNil {
			break
		}
		value = entry
		pc++
		f.folded.Code[pc] = next.withOpcode(lua.OP_NOP)
	}
	f.folded.Code[first] = uint32(lua.OP_LOADK<<opcodeShift | register<<aShift | len(f.folded.Constants))
	f.folded.Constants = append(f.folded.Constants, value)
	return pc
}
