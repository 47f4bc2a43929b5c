package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"sunaba/cmd/sunaba/internal/cli"
	"sunaba/rulesets"
)

// timeRun times one whole run of the program.
func timeRun(b *testing.B, title, lines string, args ...string) {
	b.Run(title, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if code := cli.Main(append(args, "--seed", "1"), strings.NewReader(lines), io.Discard, io.Discard); code != 0 {
				b.Fatalf("exit code %d", code)
			}
		}
	})
}

func BenchmarkUnits(b *testing.B) {
	b.Chdir(b.TempDir())
	for _, game := range [][2]string{
		{"cadaver", "body = 3\ntechnique = 2\nmagic = 2\nwill = 3\nmelee = 5\nshooting = 2\nreflex = 3\nhp = 300\nlp = 6\nengagement = 1\nweapons = ['bone_blade']"},
		{"hahen", "st = 12\ndx = 12\niq = 10\nht = 12\nhp = 100\nweapons = [{ base = 'broadsword', skill = 13 }]"},
	} {
		for _, units := range []int{20, 200} {
			text := fmt.Sprintf("ruleset = %q\nmax_rounds = 1\n", game[0])
			for _, side := range []string{"red", "blue"} {
				text += fmt.Sprintf("[[unit]]\nname = %q\nside = %[1]q\ncount = %d\n%s\n", side, units/2, game[1])
			}
			if err := os.WriteFile("crowd.toml", []byte(text), 0o644); err != nil {
				b.Fatal(err)
			}
			title := fmt.Sprint(game[0], " ", units, "/")
			timeRun(b, title+"open and save", "save crowd.json overwrite", "play", "crowd.toml")
			timeRun(b, title+"load", "show", "play", "crowd.json")
			timeRun(b, title+"one round", "", "fight", "crowd.toml")
		}
	}
}

func BenchmarkJournal(b *testing.B) {
	b.Chdir(b.TempDir())
	for _, count := range []int{1000, 10_000} {
		actions, title := strings.Repeat("check Aster melee\n", count), fmt.Sprint(count, "/")
		timeRun(b, title+"act", actions, "play", "cadaver/duel")
		timeRun(b, title+"act and undo", actions+strings.Repeat("undo\n", count), "play", "cadaver/duel")
		timeRun(b, title+"act and save", actions+"save long.json overwrite", "play", "cadaver/duel")
		timeRun(b, title+"load", "show", "play", "long.json")
		timeRun(b, title+"load and save", "save long.json", "play", "long.json")
	}
}

func BenchmarkWorkshop(b *testing.B) {
	b.Chdir(b.TempDir())
	if err := os.CopyFS("copy", rulesets.FS); err != nil {
		b.Fatal(err)
	}
	timeRun(b, "check", "", "check", "hahen")
	for title, name := range map[string]string{"rules/built in": "hahen", "rules/on disk": "copy/hahen"} {
		b.Run(title, func(b *testing.B) {
			for b.Loop() {
				if code := cli.Main([]string{"rules", "-r", name, "attack.declare"}, nil, io.Discard, io.Discard); code != 0 {
					b.Fatalf("exit code %d", code)
				}
			}
		})
	}
}
