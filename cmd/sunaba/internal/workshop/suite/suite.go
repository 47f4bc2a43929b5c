// Package suite runs files of scenario tests, and reports on them.
package suite

import (
	"iter"
	"runtime"
	"slices"
	"strings"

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
	// Output is what the file printed.
	Output string
	// Reads names the files that its tests depend on.
	Reads []string
	// Suspicions holds the likely mistakes in the rules that its tests loaded.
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
	return InOrder(len(files), func(i int) File { return runFile(files[i], config) })
}

func runFile(file ruleset.File, config scenario.Config) File {
	var output strings.Builder
	result := File{File: file, Reads: []string{file.String()}}
	config.Out = &output
	config.Reads = func(name string) {
		if !slices.Contains(result.Reads, name) {
			result.Reads = append(result.Reads, name)
		}
	}
	config.Loaded = func(rules *luabind.Rules) { result.Suspicions = append(result.Suspicions, rules.Suspicions()...) }
	body, tests := scenario.Run(file, config)
	result.Tests = tests
	result.Output = output.String()
	if body.Err != nil {
		result.Tests = append(result.Tests, body)
	}
	return result
}

// InOrder does the jobs numbered from 0 to count-1 on every core, and yields their results in that order.
func InOrder[Result any](count int, job func(int) Result) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		waiting := make(chan int, count)
		results := make([]chan Result, count)
		for i := range count {
			waiting <- i
			results[i] = make(chan Result, 1)
		}
		close(waiting)
		// If the caller stops early, the jobs that have not begun are dropped.
		defer func() {
			for range waiting {
			}
		}()
		for range runtime.GOMAXPROCS(0) {
			go func() {
				for i := range waiting {
					results[i] <- job(i)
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

// Places finds the files and folders that names stand for. A ruleset's name stands for its folder.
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
