package vm

import (
	"fmt"
	"strings"
	"testing"
)

// agreeWithLua51 evaluates expression for each a and b, and compares the texts that it gives with those of lua5.1.
func agreeWithLua51(t *testing.T, expression, as, bs string) {
	t.Helper()
	source := fmt.Sprintf(`local lines = {}
		for _, a in ipairs({ %s }) do for _, b in ipairs({ %s }) do
			lines[#lines + 1] = a .. ", " .. b .. ": " .. (%s):gsub("-nan", "nan")
		end end
		return table.concat(lines, "\n")`, as, bs, expression)
	want := strings.Split(reference(t, []string{source})[0], "\n")
	for i, got := range strings.Split(evaluate(t, source), "\n") {
		if got != want[i] {
			t.Errorf("%s for %s, but lua5.1 has %s", expression, got, want[i])
		}
	}
}

func TestArithmeticAgreesWithLua51ToTheLastDigit(t *testing.T) {
	const (
		operands  = "1, 2, 3, 7, 8, 10, 27, 64, 125, 243, 1000, 0.1, 0.9, 1.5, 1e15, -2, -6, -0.3, math.huge"
		exponents = "0, 1, 2, 3, 5, 12, -1, -3, 0.1, 0.2, 0.5, 1 / 3, 2 / 3, 1.5, -0.5, math.huge"
	)
	for _, operation := range []string{"a % b", "a ^ b", "math.pow(a, b)", "math.log(a) / math.log(b)", "math.exp(b / a)"} {
		// Adding 0 drops the sign of a zero.
		agreeWithLua51(t, "('%.17g'):format("+operation+" + 0)", operands, exponents)
	}
}

func TestFormatAgreesWithLua51ForEachFlag(t *testing.T) {
	for _, verb := range "diuoxXeEfgG" {
		var directives []string
		for _, flags := range []string{"", "-", "+", " ", "#", "0", "#0", "+0", "-0", "+ ", "-#"} {
			for _, size := range []string{"", "8", ".0", ".3", "8.3"} {
				directives = append(directives, fmt.Sprintf(`"%%%s%s%c"`, flags, size, verb))
			}
		}
		values := "0, 1, 8, 255, -42, 1234567"
		if strings.ContainsRune("eEfgG", verb) {
			values += ", 0.5, -2.675, 0.00001234, 100000, 1e21, math.huge, -math.huge"
		}
		agreeWithLua51(t, "a:format(b) .. '|'", strings.Join(directives, ", "), values)
	}
}
