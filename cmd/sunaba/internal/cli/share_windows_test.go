package cli

import (
	"testing"

	"sunaba/core/ruleset"
)

func TestANetworkShareStaysWhole(t *testing.T) {
	file := ruleset.OnDisk(`\\server\share\party.toml`)
	for got, want := range map[string]string{
		file.String():                          `\\server\share\party.toml`,
		file.Dir().Join("../pc.toml").String(): `\\server\share\pc.toml`,
		shellLine("play", file.String()):       `play "\\server\share\party.toml"`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
