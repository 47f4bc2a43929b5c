package cli

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"sunaba/core/memory"
	"sunaba/core/problem"
)

const (
	defaultMemory = "1GB"
	mostMemory    = 1 << 50
)

// limitMemory applies --max-memory to the whole process.
func limitMemory(size string) error {
	typed := strings.ToUpper(strings.TrimSpace(norm.NFKC.String(size)))
	digits := strings.TrimRight(typed, "MGIB")
	units := map[string]float64{"M": 1 << 20, "MB": 1 << 20, "MIB": 1 << 20, "G": 1 << 30, "GB": 1 << 30, "GIB": 1 << 30}
	count, _ := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if bytes := count * units[typed[len(digits):]]; bytes >= memory.LeastLimit {
		memory.SetLimit(int64(min(bytes, mostMemory)))
		return nil
	}
	return problem.Say("--max-memory %s: this is not a size of at least %dMB; give one such as 2GB or 4096MB",
		"--max-memory %s：%dMB 以上の大きさではありません。2GB や 4096MB のように指定してください", size, memory.LeastLimit>>20)
}
