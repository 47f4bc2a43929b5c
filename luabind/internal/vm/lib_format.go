package vm

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Widths and precisions have at most two digits, as in Lua 5.1.
var directive = regexp.MustCompile(`^%([-+ #0]{0,5})(\d{0,2})(\.\d{0,2})?([cdiouxXeEfgGqs])`)

var quoteEscapes = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (vm *VM) stringFormat(L *lua.LState) int {
	format, position := checkString(L, 1), 1
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(format, "%")
		if out.WriteString(plain); !found {
			break
		}
		if strings.HasPrefix(rest, "%") {
			out.WriteByte('%')
			format = rest[1:]
			continue
		}
		match := directive.FindStringSubmatch(format[len(plain):])
		if match == nil {
			vm.Raisef(L, "string.format cannot read %.6q; write %%d for a number, %%s for text and %%%% for a percent sign", "%"+rest)
		}
		position++
		part := formatOne(L, position, match[1], match[2], match[3], match[4][0])
		vm.checkSize(L, float64(out.Len()+len(part)))
		out.WriteString(part)
		format = format[len(plain)+len(match[0]):]
	}
	vm.reserve(L, float64(out.Len()))
	return Return(L, lua.LString(out.String()))
}

func formatOne(L *lua.LState, position int, flags, width, precision string, verb byte) string {
	// C pads by bytes, where Go would count characters.
	pad := func(text string) string {
		size, _ := strconv.Atoi(width)
		padding := strings.Repeat(" ", max(0, size-len(text)))
		if strings.Contains(flags, "-") {
			return text + padding
		}
		return padding + text
	}
	spec := "%" + flags + width + precision
	switch verb {
	case 'c':
		return pad(string([]byte{byte(checkInt(L, position))}))
	case 'q':
		return `"` + quoteEscapes.Replace(checkString(L, position)) + `"`
	case 's':
		text := checkString(L, position)
		if precision != "" {
			longest, _ := strconv.Atoi(precision[1:])
			text = text[:min(len(text), longest)]
		}
		return pad(text)
	case 'd', 'i':
		return fmt.Sprintf(spec+"d", int64(checkNumber(L, position)))
	case 'o', 'u', 'x', 'X':
		unsigned := strings.NewReplacer("+", "", " ", "", "u", "d").Replace(spec + string(verb))
		return fmt.Sprintf(unsigned, uint64(int64(checkNumber(L, position))))
	}
	n := checkNumber(L, position)
	if math.IsInf(n, 0) || math.IsNaN(n) {
		return pad(formatFloat(n, verb, 0))
	}
	if precision == "" {
		spec += ".6"
	}
	return fmt.Sprintf(spec+string(verb), n)
}
