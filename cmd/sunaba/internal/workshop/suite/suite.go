// Package suite runs files of scenario tests, and reports on them.
package suite

import (
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/scenario"
)

// File is how the tests of one file went.
type File struct {
	ruleset.File
	// Tests ends with the file's own result if that is a failure.
	Tests []scenario.Result
	// Output is what it printed.
	Output string
	// Reads names the files that it depends on.
	Reads []string
	// Suspicions are those of the rules that it loaded.
	Suspicions []*problem.Error
}

// Failed counts the tests that failed.
func (f File) Failed() (count int) {
	for _, test := range f.Tests {
		if test.Err != nil {
			count++
		}
	}
	return count
}

// Run runs the files on every core, and yields them in order.
func Run(files []ruleset.File, config scenario.Config) iter.Seq[File] {
	return InOrder(files, func(file ruleset.File) File { return runFile(file, config) })
}

func runFile(file ruleset.File, config scenario.Config) File {
	var output strings.Builder
	result := File{File: file, Reads: []string{file.String()}}
	config.Out, config.Reads = &output, func(name string) {
		if !slices.Contains(result.Reads, name) {
			result.Reads = append(result.Reads, name)
		}
	}
	config.Loaded = func(rules *luabind.Rules) { result.Suspicions = append(result.Suspicions, rules.Suspicions()...) }
	body, tests := scenario.Run(file, config)
	if result.Tests, result.Output = tests, output.String(); body.Err != nil {
		result.Tests = append(result.Tests, body)
	}
	return result
}

// InOrder does work for each input on every core, and yields the results in the inputs' order.
func InOrder[In, Out any](inputs []In, work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		results := make([]chan Out, len(inputs))
		for i := range results {
			results[i] = make(chan Out, 1)
		}
		var taken atomic.Int64
		defer taken.Store(int64(len(inputs)))
		for range min(runtime.GOMAXPROCS(0), len(inputs)) {
			go func() {
				for i := int(taken.Add(1)) - 1; i < len(inputs); i = int(taken.Add(1)) - 1 {
					results[i] <- work(inputs[i])
				}
			}()
		}
		for _, result := range results {
			if !yield(<-result) {
				return
			}
		}
	}
}

// Places turns the names of files, folders and rulesets into the first two.
func Places(library ruleset.Library, names []string) ([]ruleset.File, error) {
	var places []ruleset.File
	for _, name := range names {
		place := ruleset.OnDisk(name)
		if !place.IsFile() && !place.IsDir() {
			set, err := library.Ruleset(name, ruleset.OnDisk("."))
			if err != nil {
				known := library.IDs()
				for _, other := range place.Dir().List() {
					known = append(known, other.String())
				}
				return nil, problem.Say("%q is no file, folder or ruleset; check the path, or %s",
					"「%s」というファイル・フォルダ・ルールセットはありません。%s", name, problem.Suggest(name, known))
			}
			place = set.Dir
		}
		places = append(places, place)
	}
	return places, nil
}

// Beside names the file of tests that goes with a Lua file.
func Beside(file ruleset.File) ruleset.File {
	return file.Dir().Join(strings.TrimSuffix(file.Name(), ".lua") + ruleset.TestSuffix)
}

// Files lists the files of tests at places. A house rule stands for the test beside it.
func Files(places []ruleset.File) (files []ruleset.File) {
	for _, place := range places {
		found := []ruleset.File{place}
		if place.IsDir() {
			found = scenario.FindTests(place)
		} else if Beside(place).IsFile() {
			found[0] = Beside(place)
		}
		for _, file := range found {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}
