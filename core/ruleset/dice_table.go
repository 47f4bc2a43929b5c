package ruleset

import (
	"sunaba/core/dice"
)

const maxTableBytes = 1 << 20

// ReadDiceTable reads a file of BCDice's table text.
func ReadDiceTable(file File) (*dice.Table, error) {
	if err := file.CheckSuffix(".txt"); err != nil {
		return nil, err
	}
	text, err := file.Read(maxTableBytes)
	if err != nil {
		return nil, err
	}
	return dice.ParseTable(file.String(), text)
}

// NamesDiceTable reports whether what was given as a roll is the path of a table instead: it ends
// in .txt, and is a file or else no notation.
func NamesDiceTable(text string) bool {
	return HasSuffix(text, ".txt") && (OnDisk(text).IsFile() || !(dice.Notation{}).Claims(text))
}
