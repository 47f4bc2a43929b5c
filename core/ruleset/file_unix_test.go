//go:build unix

package ruleset

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAPipeOrDeviceThatAFileNamesIsRefused(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo.toml")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{fifo, "/dev/zero"} {
		if _, err := read(twoUnits+"sheet = '"+path+"'", nil); err == nil || !strings.Contains(err.Error(), "e.toml:8: "+path+" is a pipe or a device") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
