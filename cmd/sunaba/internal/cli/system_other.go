//go:build !windows

package cli

import "io"

// systemLanguage is empty, because here the environment holds the language.
func systemLanguage() string { return "" }

// enableColors has nothing to do, because these terminals always read escape sequences.
func enableColors(...io.Writer) (restore func()) { return func() {} }
