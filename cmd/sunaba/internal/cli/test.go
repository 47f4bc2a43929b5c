package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/cmd/sunaba/internal/workshop/suite"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/core/text"
	"sunaba/luabind"
	"sunaba/luabind/scenario"
)

// testRun is one run of the test command.
type testRun struct {
	*app
	filter, junit string
	watch, cover  bool
	consent       disk.Consent
	places        []ruleset.File
	config        scenario.Config
}

func (a *app) testCommand() *cobra.Command {
	t := &testRun{app: a, consent: disk.Consent{Word: "--overwrite"}}
	command := a.scriptCommand(&cobra.Command{
		Use:     t.phrase("test [PATH or RULESET]...", "test [パスかルールセット]..."),
		Short:   t.phrase("Run the scenario tests in files named *_test.lua", "名前が _test.lua で終わるファイルのテストを実行する"),
		Example: a.examples("test RULESET --cover", "test RULESET --filter critical"),
		RunE:    t.start,
	})
	set := command.Flags()
	set.StringVarP(&t.filter, "filter", "f", "", t.phrase("run only the tests whose title contains `TEXT`", "題名にこの`語句`を含むテストだけを実行する"))
	set.BoolVarP(&t.watch, "watch", "w", false, t.phrase("run them again whenever a file changes", "ファイルを保存するたびに実行し直す"))
	set.BoolVar(&t.cover, "cover", false, t.phrase("list the rules and table rows that no test reached", "どのテストでも使われなかったルールと、表の行を表示する"))
	set.StringVar(&t.junit, "junit", "", t.phrase("also write the results to `FILE`, as JUnit XML", "結果を JUnit XML 形式で`ファイル`にも書き出す"))
	set.BoolVar(&t.consent.Given, "overwrite", false,
		t.phrase("let --junit replace a file that is not a report of tests", "テスト結果ではないファイルでも、--junit で上書きする"))
	return command
}

func (t *testRun) start(command *cobra.Command, names []string) (err error) {
	if len(names) == 0 {
		names = []string{"."}
	}
	if t.places, err = suite.Places(t.library, names); err != nil {
		return err
	}
	if t.config, err = t.scriptConfig(nil); err != nil {
		return err
	}
	t.config.Only = func(title string) bool { return strings.Contains(text.Name(title), text.Name(t.filter)) }
	if err := t.checkJUnit(); err != nil {
		return err
	}
	if !t.watch {
		_, err := t.runTests()
		return err
	}
	someAreOnDisk := slices.ContainsFunc(t.places, func(place ruleset.File) bool { return !place.BuiltIn() })
	if !someAreOnDisk && t.Houses == nil && t.Ruleset == "" {
		return problem.Say("--watch: a built-in ruleset cannot change; name a folder or a file of your own",
			"--watch：組み込みのルールセットは変更されません。自分のフォルダかファイルを指定してください")
	}
	return suite.Watch(command.Context(), t.places, t.runForWatch, func() {
		t.warnf("%s", t.phrase("%s  Watching for changes. Ctrl-C stops.\n\n", "%s  変更を待っています。Ctrl-C で終了します。\n\n", time.Now().Format(time.TimeOnly)))
	})
}

// runForWatch shows an error and goes on. It returns the names of the files that the tests read.
func (t *testRun) runForWatch() (reads []string) {
	clear(t.warned)
	files, err := t.runTests()
	t.exitCode(err)
	for _, file := range files {
		reads = append(reads, file.Reads...)
	}
	return reads
}

func (t *testRun) runTests() (files []suite.File, err error) {
	if t.cover {
		t.config.Survey = &luabind.Survey{}
	}
	ran, failed := 0, 0
	for file := range suite.Run(suite.Files(t.places), t.config) {
		files = append(files, file)
		ran += len(file.Tests)
		failed += file.Failed()
		if err := t.printFile(file); err != nil {
			return files, err
		}
	}
	summary := t.phrase("%d passed, %d failed\n", "成功 %d、失敗 %d\n", ran-failed, failed)
	if t.cover {
		summary += suite.Cover(t.config.Survey, t.places, files).In(t.lang)
	}
	if err := t.writeJUnit(files); err != nil {
		return files, err
	}
	switch {
	case ran == 0 && t.filter != "" && files != nil:
		t.warnf("%s", t.phrase("no test's title contains %q; shorten the filter\n", "題名に「%s」を含むテストはありません。--filter を見直してください\n", t.filter))
	case ran == 0:
		t.warnf("%s", t.phrase("no test was found; write test(\"title\", function(t) ... end) in a file named *_test.lua\n",
			"テストが見つかりません。*_test.lua というファイルに test(\"題名\", function(t) ... end) と書いてください\n"))
	default:
		if err := t.print(summary); err != nil || failed == 0 {
			return files, err
		}
	}
	return files, reported(exitFailure)
}

func (t *testRun) printFile(file suite.File) error {
	var faults []error
	failures := ""
	for _, result := range file.Tests {
		if result.Err != nil {
			faults = append(faults, result.Err)
			failures += t.explain(result) + "\n"
		}
	}
	t.warnOf(file.Suspicions, faults)
	name := term.Printable(file.String())
	style := term.StyleFor(t.out)
	switch {
	case failures != "":
		return t.print(fmt.Sprintf("%s%s  %s\n%s", file.Output, style.Paint(term.Red, t.phrase("FAIL", "失敗")), name, failures))
	case len(file.Tests) > 0 || t.filter == "":
		return t.print(fmt.Sprintf("%s%s  %s (%d)\n", file.Output, style.Paint(term.Green, t.phrase("ok  ", "成功")), name, len(file.Tests)))
	}
	return nil
}

// checkJUnit reports why the file of --junit may not be written.
func (t *testRun) checkJUnit() error {
	if t.junit == "" {
		return nil
	}
	if !ruleset.HasSuffix(t.junit, ".xml") {
		return problem.Say("--junit %s: the file's name must end in .xml, so that nothing else is written over; add that",
			"--junit %s：ほかのファイルを上書きしないよう、名前は .xml で終わるものにしてください", t.junit)
	}
	return t.consent.Permit(t.junit, disk.TestReport, disk.Stamp{})
}

func (t *testRun) writeJUnit(files []suite.File) error {
	if t.junit == "" {
		return nil
	}
	// Under --watch, something else may have taken the name since the start.
	if err := t.checkJUnit(); err != nil {
		return err
	}
	xml, err := suite.JUnit(files, t.explain)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(ruleset.OnDisk(t.junit).Dir().String(), disk.FolderMode); err != nil {
		return disk.Failed(t.junit, err)
	}
	return disk.Write(t.junit, xml)
}
