// Package savefile reads and writes the files of an evening safely.
//
// A save is one JSON object. An autosave is the same, followed by a line for each later command.
package savefile

import "sunaba/cmd/sunaba/internal/play"

const kind = "sunaba save"

const (
	saveFormat = 1
	// autosaveFormat differs only in that each later line has a checksum.
	autosaveFormat = 2
	newestFormat   = autosaveFormat
)

// header comes first in the file.
type header struct {
	Kind     string `json:"kind"`
	Format   int    `json:"format"`
	Checksum string `json:"checksum"`
}

type document struct {
	header
	play.Saved
}

// update is a later line of an autosave. The log keeps its first Keep records and gains Log.
// Setup is nil if it has not changed.
type update struct {
	Keep int `json:"keep"`
	play.Saved
	Checksum string `json:"checksum"`
}
