package cli

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestColorsAreOnUntilTheyAreRestored(t *testing.T) {
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there is no console")
	}
	defer func() { _ = console.Close() }()
	mode := func() (mode uint32) {
		_ = windows.GetConsoleMode(windows.Handle(console.Fd()), &mode)
		return mode
	}
	before := mode()
	restore := enableColors(console, console)
	during := mode()
	restore()
	if during&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 || mode() != before {
		t.Errorf("the mode went from %#x to %#x, and then to %#x", before, during, mode())
	}
}
