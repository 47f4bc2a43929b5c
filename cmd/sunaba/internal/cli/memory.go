package cli

import (
	"strconv"
	"strings"

	"sunaba/core/memory"
	"sunaba/core/problem"
	"sunaba/core/text"
)

const (
	defaultMemory = "1GB"
	mostMemory    = 1 << 50
)

// limitMemory applies --max-memory to the whole process.
func limitMemory(size string) error {
	typed := strings.TrimSpace(text.Keyword(size))
	digits := strings.TrimRight(typed, "mgib")
	units := map[string]float64{"m": 1 << 20, "mb": 1 << 20, "mib": 1 << 20, "g": 1 << 30, "gb": 1 << 30, "gib": 1 << 30}
	count, _ := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if bytes := count * units[typed[len(digits):]]; bytes >= memory.LeastLimit {
		memory.SetLimit(int64(min(bytes, mostMemory)))
		return nil
	}
	return problem.Say("--max-memory %s: this is not a size of at least %dMB; give one such as 2GB or 4096MB",
		"--max-memory %s：%dMB 以上の大きさではありません。2GB や 4096MB のように指定してください", size, memory.LeastLimit>>20)
}
