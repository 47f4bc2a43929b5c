package command

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"sunaba/core/problem"
	"sunaba/core/text"
)

var timeUnits = map[time.Duration][]string{
	time.Millisecond: {"ms", "ミリ秒"},
	time.Second:      {"s", "sec", "secs", "second", "seconds", "秒", "秒間"},
	time.Minute:      {"m", "min", "mins", "minute", "minutes", "分", "分間"},
	time.Hour:        {"h", "hr", "hrs", "hour", "hours", "時間"},
}

// UsualTimes lists the values that completion offers for --for.
func UsualTimes() []string { return []string{"5s", "30s", "2m"} }

// timePart is a number and its unit.
var timePart = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([^\d.]*)`)

// readDuration reads the value of --for, such as 5s, 1.5m, 1分30秒 or a bare count of seconds. It gives 0 if there is none.
func readDuration(written string) (time.Duration, error) {
	const longest = 24 * time.Hour
	if written == "" {
		return 0, nil
	}
	place := problem.Place{File: "--for " + strings.TrimSpace(written)}
	seconds, ok := secondsIn(strings.TrimSpace(text.Keyword(written)))
	if !ok || seconds == 0 {
		return 0, place.Say("that is no length of time; give one above 0, such as 5s, 2m or 1m30s", "時間として読めません。5秒、2分、1分30秒、5s のように、0 より長い時間にしてください")
	}
	if seconds > longest.Seconds() {
		return 0, place.Wrap(problem.Limit(problem.Say("that is past the limit of %v hours; give less", "上限の %v時間を超えています。短くしてください", longest.Hours())))
	}
	return max(1, time.Duration(seconds*float64(time.Second))), nil
}

func secondsIn(written string) (seconds float64, ok bool) {
	for rest := written; rest != ""; {
		part := timePart.FindStringSubmatch(rest)
		if part == nil {
			return 0, false
		}
		unit := unitOfTime(strings.TrimSpace(part[2]))
		if part[1] == written {
			unit = time.Second
		}
		if unit == 0 {
			return 0, false
		}
		// A number that is too long to parse comes back as infinity, which is past the limit.
		count, _ := strconv.ParseFloat(part[1], 64)
		seconds += count * unit.Seconds()
		rest = rest[len(part[0]):]
	}
	return seconds, true
}

// unitOfTime gives 0 for a word that is none.
func unitOfTime(word string) time.Duration {
	for unit, words := range timeUnits {
		if slices.Contains(words, word) {
			return unit
		}
	}
	return 0
}
