package vm

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const luaSpaces = " \t\n\v\f\r"

var (
	decimalNumber = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	hexNumber     = regexp.MustCompile(`^[+-]?0[xX][0-9a-fA-F]+$`)
)

// parseNumber reads a numeral as Lua 5.1 does: decimal, even after a 0, or hexadecimal.
func parseNumber(text string) (float64, bool) {
	text = strings.Trim(text, luaSpaces)
	if hexNumber.MatchString(text) {
		text += "p0"
	} else if !decimalNumber.MatchString(text) {
		return 0, false
	}
	// The only error left is overflow, for which n is the infinity that Lua gives.
	n, _ := strconv.ParseFloat(text, 64)
	return n, true
}

func formatNumber(n lua.LNumber) string { return formatFloat(float64(n), 'g', 14) }

func formatFloat(n float64, verb byte, precision int) string {
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	}
	return strconv.FormatFloat(n, verb, precision, 64)
}

func asNumber(value lua.LValue) (float64, bool) {
	switch v := value.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		return parseNumber(string(v))
	}
	return 0, false
}

func asString(value lua.LValue) (string, bool) {
	switch v := value.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		return formatNumber(v), true
	}
	return "", false
}

func checkNumber(L *lua.LState, position int) float64 {
	n, ok := asNumber(L.Get(position))
	if !ok {
		L.TypeError(position, lua.LTNumber)
	}
	return n
}

func checkString(L *lua.LState, position int) string {
	text, ok := asString(L.Get(position))
	if !ok {
		L.TypeError(position, lua.LTString)
	}
	return text
}

// checkInt truncates, and saturates so that sums of its results cannot overflow.
func checkInt(L *lua.LState, position int) int {
	n := checkNumber(L, position)
	if math.IsNaN(n) {
		return 0
	}
	return int(max(math.MinInt32, min(n, math.MaxInt32)))
}

func optInt(L *lua.LState, position, fallback int) int {
	if L.Get(position) == lua.LNil {
		return fallback
	}
	return checkInt(L, position)
}

// Making a Lua value of a number allocates, so the common ones are made once.
const leastBoxed, mostBoxed = -256, 1023

var boxed = func() (all [mostBoxed - leastBoxed + 1]lua.LValue) {
	for i := range all {
		all[i] = lua.LNumber(leastBoxed + i)
	}
	return all
}()

// Number converts a whole number.
func Number(n int) lua.LValue {
	if n >= leastBoxed && n <= mostBoxed {
		return boxed[n-leastBoxed]
	}
	return lua.LNumber(n)
}

// float converts any number. It keeps the sign of a zero.
func float(n float64) lua.LValue {
	if whole := int(int16(n)); math.Float64bits(float64(whole)) == math.Float64bits(n) {
		return Number(whole)
	}
	return lua.LNumber(n)
}
