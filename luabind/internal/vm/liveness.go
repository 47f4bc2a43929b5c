package vm

import lua "github.com/yuin/gopher-lua"

// registerSet has a bit for each register of a function.
type registerSet [4]uint64

func (s *registerSet) has(register int) bool { return s[register>>6&3]&(1<<(register&63)) != 0 }

func (s *registerSet) add(first, last int) {
	for register := first; register <= last; register++ {
		s[register>>6&3] |= 1 << (register & 63)
	}
}

// addOperands leaves out those that are constants.
func (s *registerSet) addOperands(operands ...int) {
	for _, operand := range operands {
		if operand&constantBit == 0 {
			s.add(operand, operand)
		}
	}
}

const lastRegister = aMask

// upTo gives the last register of a run, from an operand for which 0 means all that there are.
func upTo(last, operand int) int {
	if operand == 0 {
		return lastRegister
	}
	return last
}

// usage is what an instruction may read, what it is sure to overwrite, and where it may lead.
type usage struct {
	reads, writes registerSet
	next          []int
}

func usageAt(proto *lua.FunctionProto, pc int) usage {
	in, u := instruction(proto.Code[pc]), usage{next: []int{pc + 1}}
	a, b, c := in.a(), in.b(), in.c()
	switch in.opcode() {
	case lua.OP_LOADK, lua.OP_GETUPVAL, lua.OP_GETGLOBAL, lua.OP_NEWTABLE:
		u.writes.add(a, a)
	case lua.OP_LOADBOOL:
		u.writes.add(a, a)
		u.next[0] += min(c, 1)
	case lua.OP_LOADNIL:
		u.writes.add(a, b)
	case lua.OP_MOVE, lua.OP_MOVEN, lua.OP_UNM, lua.OP_NOT, lua.OP_LEN:
		u.reads.addOperands(b)
		u.writes.add(a, a)
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
		u.reads.addOperands(b, c)
		u.writes.add(a, a)
	case lua.OP_SELF:
		u.reads.addOperands(b, c)
		u.writes.add(a, a+1)
	case lua.OP_CONCAT:
		u.reads.add(b, c)
		u.writes.add(a, a)
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL:
		u.reads.add(a, a)
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		u.reads.addOperands(a, b, c)
	case lua.OP_JMP:
		u.next[0] += in.jump()
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		u.reads.addOperands(b, c)
		u.next = append(u.next, pc+2)
	case lua.OP_TEST:
		u.reads.add(a, a)
		u.next = append(u.next, pc+2)
	case lua.OP_TESTSET:
		u.reads.add(b, b)
		u.next = append(u.next, pc+2)
	case lua.OP_CALL, lua.OP_TAILCALL:
		u.reads.add(a, upTo(a+b-1, b))
		u.writes.add(a, lastRegister)
	case lua.OP_RETURN:
		u.reads.add(a, upTo(a+b-2, b))
		u.next = nil
	case lua.OP_FORPREP:
		u.reads.add(a, a+2)
		u.next[0] += in.jump()
	case lua.OP_FORLOOP:
		// The loop's variable is out of scope wherever it is not written.
		u.reads.add(a, a+2)
		u.writes.add(a+3, a+3)
		u.next = append(u.next, pc+1+in.jump())
	case lua.OP_TFORLOOP:
		u.reads.add(a, a+2)
		u.writes.add(a+3, a+2+c)
		u.next = append(u.next, pc+2)
	case lua.OP_SETLIST:
		u.reads.add(a, upTo(a+b, b))
		if c == 0 {
			u.next[0]++
		}
	case lua.OP_VARARG:
		u.writes.add(a, upTo(a+b-2, b))
	case lua.OP_CLOSURE:
		// A word follows for each upvalue. From here on, the closure itself stands for the registers that it has taken.
		count := int(proto.FunctionPrototypes[in.bx()].NumUpvalues)
		for _, word := range proto.Code[pc+1 : pc+1+count] {
			if taken := instruction(word); taken.opcode() == lua.OP_MOVE {
				u.reads.add(taken.b(), taken.b())
			}
		}
		u.writes.add(a, a)
		u.next[0] += count
	case lua.OP_CLOSE, lua.OP_NOP:
	default:
		u.reads.add(0, lastRegister)
	}
	return u
}

// liveRegisters gives, for each instruction, the registers whose values may still be read as it begins.
func liveRegisters(proto *lua.FunctionProto) []registerSet {
	usages, live := make([]usage, len(proto.Code)), make([]registerSet, len(proto.Code))
	for reached := []int{0}; len(reached) > 0; reached = reached[1:] {
		if pc := reached[0]; pc < len(usages) && usages[pc].next == nil {
			usages[pc] = usageAt(proto, pc)
			reached = append(reached, usages[pc].next...)
		}
	}
	for changed := true; changed; {
		changed = false
		for pc := len(live) - 1; pc >= 0; pc-- {
			needed := usages[pc].reads
			for _, next := range usages[pc].next {
				for word := 0; word < len(needed) && next < len(live); word++ {
					needed[word] |= live[next][word] &^ usages[pc].writes[word]
				}
			}
			changed = changed || needed != live[pc]
			live[pc] = needed
		}
	}
	return live
}
