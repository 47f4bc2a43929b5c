package fight

import "sunaba/core/problem"

// Events share their texts, so a log that fits in memory may be too large once it is narrated. The limit is
// therefore on an estimate of the narrated size: the length of each text, and these sizes for the rest.
const (
	maxLogBytes = 64 << 20
	entryBytes  = 100
	valueBytes  = 8
)

var errLogFull = problem.Limit(problem.Say(
	"the fight's events and dice grew past the limit of %d MB; look for a rule that emits or rolls without end",
	"戦闘のイベントとダイスの記録が上限（%d MB）を超えました。emit やロールを際限なく繰り返すルールがないか確かめてください", maxLogBytes>>20))

// grow counts an event or a roll toward the limit on the log.
func (tx *Tx) grow(contentBytes int) error {
	tx.next.logBytes += entryBytes + contentBytes
	if tx.next.logBytes > maxLogBytes {
		return errLogFull
	}
	return nil
}

func sizeOf(value Value) int {
	size := valueBytes
	switch v := value.(type) {
	case string:
		size += len(v)
	case Text:
		size += max(len(v["en"]), len(v["ja"]))
	case Sum:
		for _, part := range v {
			size += valueBytes + len(part.Name)
		}
	case []Value:
		for _, element := range v {
			size += sizeOf(element)
		}
	}
	return size
}
