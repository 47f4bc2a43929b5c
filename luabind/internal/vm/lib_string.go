package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openString() {
	library := vm.ProvideLibrary("string", Functions{
		"byte": vm.stringByte, "char": stringChar, "format": vm.stringFormat, "rep": vm.stringRep, "sub": stringSub,
		"gmatch": vm.stringGMatch, "gsub": vm.stringGSub,
		"find":    func(L *lua.LState) int { return vm.search(L, true) },
		"match":   func(L *lua.LState) int { return vm.search(L, false) },
		"len":     func(L *lua.LState) int { return Return(L, lua.LNumber(len(checkString(L, 1)))) },
		"lower":   vm.byteWise(shiftCase('A', 'a')),
		"upper":   vm.byteWise(shiftCase('a', 'A')),
		"reverse": vm.byteWise(slices.Reverse[[]byte]),
	})
	metatable := vm.Library(vm.stringArithmetic())
	vm.Set(metatable, "__index", vm.L.NewFunction(func(L *lua.LState) int {
		return Return(L, library.RawGet(L.Get(2)))
	}))
	vm.L.SetMetatable(lua.LString(""), metatable)
}

func (vm *VM) byteWise(change func([]byte)) lua.LGFunction {
	return func(L *lua.LState) int {
		text := checkString(L, 1)
		vm.Reserve(L, len(text))
		bytes := []byte(text)
		change(bytes)
		return Return(L, lua.LString(bytes))
	}
}

// shiftCase touches ASCII letters only, and so leaves UTF-8 whole.
func shiftCase(from, to byte) func([]byte) {
	return func(bytes []byte) {
		for i, b := range bytes {
			if b >= from && b < from+26 {
				bytes[i] = b - from + to
			}
		}
	}
}

// fromStart turns a position that may count from the end into one that counts from 1.
func fromStart(position, length int) int {
	if position < 0 {
		return max(0, length+position+1)
	}
	return position
}

func substring(text string, first, last int) string {
	first, last = max(1, fromStart(first, len(text))), min(len(text), fromStart(last, len(text)))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(L *lua.LState) int {
	return Return(L, lua.LString(substring(checkString(L, 1), checkInt(L, 2), optInt(L, 3, -1))))
}

func (vm *VM) stringByte(L *lua.LState) int {
	first := optInt(L, 2, 1)
	part := substring(checkString(L, 1), first, optInt(L, 3, first))
	vm.Charge(L, len(part))
	for _, b := range []byte(part) {
		L.Push(lua.LNumber(b))
	}
	return len(part)
}

func stringChar(L *lua.LState) int {
	bytes := make([]byte, L.GetTop())
	for i := range bytes {
		code := checkInt(L, i+1)
		if code < 0 || code > 255 {
			L.ArgError(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return Return(L, lua.LString(bytes))
}

func (vm *VM) stringRep(L *lua.LState) int {
	text, count := checkString(L, 1), max(0, checkInt(L, 2))
	vm.Reserve(L, len(text)*count)
	return Return(L, lua.LString(strings.Repeat(text, count)))
}

// search is string.find, which returns positions, and string.match.
func (vm *VM) search(L *lua.LState, positions bool) int {
	subject, pattern := checkString(L, 1), checkString(L, 2)
	start := min(len(subject), max(0, fromStart(optInt(L, 3, 1), len(subject))-1))
	isPlain := lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(pattern, "^$*+?.([%-")
	if positions && isPlain {
		vm.Charge(L, (len(subject)-start)/bytesPerInstruction)
		if found := strings.Index(subject[start:], pattern); found >= 0 {
			return Return(L, lua.LNumber(start+found+1), lua.LNumber(start+found+len(pattern)))
		}
		return Return(L, lua.LNil)
	}
	pattern, anchored := strings.CutPrefix(pattern, "^")
	m := &matcher{vm: vm, L: L, subject: subject, pattern: pattern}
	switch {
	case !m.find(start, anchored):
		return Return(L, lua.LNil)
	case !positions:
		return Return(L, m.results()...)
	case len(m.captures) == 0:
		return Return(L, lua.LNumber(m.start+1), lua.LNumber(m.end))
	}
	return Return(L, lua.LNumber(m.start+1), lua.LNumber(m.end)) + Return(L, m.results()...)
}

func (vm *VM) stringGMatch(L *lua.LState) int {
	m := &matcher{vm: vm, subject: checkString(L, 1), pattern: checkString(L, 2)}
	next := 0
	var iterator *lua.LFunction
	iterator = L.NewFunction(func(L *lua.LState) int {
		vm.CheckWritable(L, iterator)
		m.L = L
		if !m.find(next, false) {
			return 0
		}
		next = max(m.end, m.start+1)
		return Return(L, m.results()...)
	})
	return Return(L, iterator)
}

func (vm *VM) stringGSub(L *lua.LState) int {
	subject := checkString(L, 1)
	pattern, anchored := strings.CutPrefix(checkString(L, 2), "^")
	L.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	m := &matcher{vm: vm, L: L, subject: subject, pattern: pattern}
	var out strings.Builder
	write := func(text string) {
		vm.CheckSize(L, out.Len()+len(text))
		vm.Charge(L, 1+len(text)/bytesPerInstruction)
		out.WriteString(text)
	}
	count, copied, next := 0, 0, 0
	most := optInt(L, 4, len(subject)+1)
	for count < most && m.find(next, anchored) {
		write(subject[copied:m.start])
		m.replace(L.Get(3), write)
		count++
		copied = m.end
		next = max(m.end, m.start+1)
		if anchored {
			break
		}
	}
	write(subject[copied:])
	return Return(L, lua.LString(out.String()), lua.LNumber(count))
}

// expand writes a template in which %0 stands for the current match, and %1 to %9 for its captures.
func (m *matcher) expand(template string, write func(string)) {
	for {
		plain, rest, _ := strings.Cut(template, "%")
		write(plain)
		if rest == "" {
			return
		}
		part := rest[:1]
		if part == "0" {
			part = m.subject[m.start:m.end]
		} else if results := m.results(); rest[0] >= '1' && rest[0] <= '9' {
			capture := int(rest[0] - '1')
			if capture >= len(results) {
				m.fail("invalid capture index")
			}
			part, _ = asString(results[capture])
		}
		write(part)
		template = rest[1:]
	}
}

// replace writes what gsub puts in place of the current match.
func (m *matcher) replace(with lua.LValue, write func(string)) {
	if template, ok := asString(with); ok {
		m.expand(template, write)
		return
	}
	var value lua.LValue
	if table, isTable := with.(*lua.LTable); isTable {
		m.vm.NoteRead(table, m.results()[0])
		value = m.L.GetTable(with, m.results()[0])
	} else {
		value = Invoke(m.L, with, m.results()...)
	}
	if text, ok := asString(value); ok {
		write(text)
	} else if lua.LVIsFalse(value) {
		write(m.subject[m.start:m.end])
	} else {
		m.vm.Raisef(m.L, "gsub cannot put %s into text; give text, a number, false or nil", Describe(value))
	}
}
