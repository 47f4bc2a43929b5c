package rulesets

import (
	"flag"
	"testing"
)

var exhaustive = flag.Bool("exhaustive", false, "also run the long tests, whose names begin with TestExhaustive")

// needExhaustive begins each test whose name begins with TestExhaustive. Such a test holds the long cases
// that the ordinary tests leave out.
func needExhaustive(t *testing.T) {
	t.Helper()
	if !*exhaustive {
		t.Skip("this is a long test; add -exhaustive to run it")
	}
}
