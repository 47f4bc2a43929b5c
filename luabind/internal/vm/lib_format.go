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
		out.WriteString(plain)
		if !found {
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
		vm.CheckSize(L, out.Len()+len(part))
		out.WriteString(part)
		format = format[len(plain)+len(match[0]):]
	}
	vm.Reserve(L, out.Len())
	return Return(L, lua.LString(out.String()))
}

// formatOne writes one directive as C's printf does. Go's differs in how it pads, and in what # means.
func formatOne(L *lua.LState, position int, flags, width, precision string, verb byte) string {
	f := layout{flags: flags, precision: -1}
	f.width, _ = strconv.Atoi(width)
	if precision != "" {
		f.precision, _ = strconv.Atoi(precision[1:])
	}
	switch verb {
	case 'c':
		return f.pad(string([]byte{byte(checkInt(L, position))}))
	case 'q':
		return `"` + quoteEscapes.Replace(checkString(L, position)) + `"`
	case 's':
		text := checkString(L, position)
		if f.precision >= 0 {
			text = text[:min(len(text), f.precision)]
		}
		return f.pad(text)
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return f.whole(int64(checkNumber(L, position)), verb)
	}
	return f.fraction(checkNumber(L, position), verb)
}

// layout is a directive without its verb. Its precision is -1 if it has none.
type layout struct {
	flags            string
	width, precision int
}

func (f layout) has(flag string) bool { return strings.Contains(f.flags, flag) }

// pad counts bytes, where Go would count characters.
func (f layout) pad(text string) string {
	padding := strings.Repeat(" ", max(0, f.width-len(text)))
	if f.has("-") {
		return text + padding
	}
	return padding + text
}

// padNumber puts any zeros between the digits and their prefix, which is a sign or 0x.
func (f layout) padNumber(prefix, digits string) string {
	if f.has("0") && !f.has("-") {
		digits = withZeros(digits, f.width-len(prefix))
	}
	return f.pad(prefix + digits)
}

func withZeros(digits string, least int) string {
	return strings.Repeat("0", max(0, least-len(digits))) + digits
}

func (f layout) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case f.has("+"):
		return "+"
	case f.has(" "):
		return " "
	}
	return ""
}

func (f layout) whole(n int64, verb byte) string {
	prefix, digits := "", strconv.FormatUint(uint64(n), 10)
	switch verb {
	case 'd', 'i':
		prefix, digits = f.sign(n < 0), strings.TrimPrefix(strconv.FormatInt(n, 10), "-")
	case 'o', 'x', 'X':
		digits = fmt.Sprintf("%"+string(verb), uint64(n))
	}
	if n == 0 && f.precision == 0 {
		digits = ""
	}
	digits = withZeros(digits, f.precision)
	if f.has("#") && verb == 'o' && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	if f.has("#") && (verb == 'x' || verb == 'X') && n != 0 {
		prefix = "0" + string(verb)
	}
	if f.precision >= 0 {
		return f.pad(prefix + digits)
	}
	return f.padNumber(prefix, digits)
}

func (f layout) fraction(n float64, verb byte) string {
	if math.IsInf(n, 0) || math.IsNaN(n) {
		word := formatFloat(math.Abs(n), verb, 0)
		if verb == 'E' || verb == 'G' {
			word = strings.ToUpper(word)
		}
		return f.pad(f.sign(n < 0) + word)
	}
	precision := f.precision
	if precision < 0 {
		precision = 6
	}
	directive := "%.*"
	if f.has("#") {
		directive = "%#.*"
	}
	return f.padNumber(f.sign(math.Signbit(n)), fmt.Sprintf(directive+string(verb), precision, math.Abs(n)))
}
