package cli

import (
	"os"
	"strings"
	"testing"
)

func TestAFileDroppedOnTheProgramIsPlayedAndItsErrorWaitsToBeRead(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("party.toml", []byte(`ruleset = "nowhere"`), 0o644); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	keys := strings.NewReader("\n")
	code := MainInOwnWindow([]string{"party.toml", "--lang", "en"}, keys, &out, &out)
	if !strings.HasPrefix(out.String(), "party.toml:1: ") || !strings.HasSuffix(out.String(), "close this window.\n") || keys.Len() > 0 || code != exitBadInput {
		t.Errorf("got %q and exit code %d, with %d keys unread", out.String(), code, keys.Len())
	}
}
