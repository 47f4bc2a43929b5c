package suite

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"
	"time"

	"sunaba/luabind/scenario"
)

type junitTally struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Time     seconds `xml:"time,attr"`
}

type junitSuite struct {
	junitTally
	Errors int         `xml:"errors,attr"`
	Cases  []junitCase `xml:"testcase"`
	Output string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// JUnit writes results as the XML that CI services read. explain words a failure.
func JUnit(files []File, explain func(scenario.Result) string) ([]byte, error) {
	var all struct {
		XMLName xml.Name `xml:"testsuites"`
		junitTally
		Suites []junitSuite `xml:"testsuite"`
	}
	all.Name = "sunaba"
	for _, file := range files {
		suite := junitSuite{junitTally: junitTally{Name: file.String(), Tests: len(file.Tests), Failures: file.Failed()}, Output: file.Output}
		for _, test := range file.Tests {
			c := junitCase{Name: cmp.Or(test.Name, file.Name()), Class: suite.Name, File: suite.Name, Line: test.Line, Time: seconds(test.Elapsed)}
			if test.Err != nil {
				c.Failure = &junitFailure{Text: explain(test)}
				c.Failure.Message, _, _ = strings.Cut(c.Failure.Text, "\n")
			}
			suite.Cases = append(suite.Cases, c)
			suite.Time += c.Time
		}
		all.Suites = append(all.Suites, suite)
		all.Tests += suite.Tests
		all.Failures += suite.Failures
		all.Time += suite.Time
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, text), err
}
