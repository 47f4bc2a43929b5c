package cli

import (
	"io"
	"os"
	"slices"

	"golang.org/x/sys/windows"
)

// systemLanguage gives the language of Windows's own menus, such as ja-JP.
func systemLanguage() string {
	names, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if len(names) == 0 {
		return ""
	}
	return names[0]
}

// enableColors has each stream that is a console read escape sequences, until restore is called.
func enableColors(streams ...io.Writer) (restore func()) {
	var undo []func()
	for _, stream := range streams {
		file, ok := stream.(*os.File)
		if !ok {
			continue
		}
		console, mode := windows.Handle(file.Fd()), uint32(0)
		if windows.GetConsoleMode(console, &mode) == nil {
			_ = windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
			undo = append(undo, func() { _ = windows.SetConsoleMode(console, mode) })
		}
	}
	return func() {
		// The streams may share a console, whose first mode must be set last.
		for _, step := range slices.Backward(undo) {
			step()
		}
	}
}
