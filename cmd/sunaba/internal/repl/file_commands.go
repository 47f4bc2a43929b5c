package repl

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// files holds what a run knows of the files that it has read and written.
type files struct {
	// evenings is by Table.Evening, so that opening a save and undoing that leave the right one's in force.
	evenings map[int]*evening
	// autosaves is by Table.Sitting, so that no unfinished fight is written over.
	autosaves map[int]*savefile.Autosave
	// autosaving is false if the lines come from a pipe or a file, which can be run again.
	autosaving bool
	// autosaved says that the last write succeeded, and autosaveFailed that a failure has been told.
	autosaved, autosaveFailed bool
	// inFile is the lastRecord of the table as it was last saved or opened, which a file can therefore give again.
	inFile *savefile.Record
	// opened says that the current line has opened a save or an encounter.
	opened  bool
	unsaved unsaved
}

type evening struct {
	// stamps holds, by absolute path, the contents that may be replaced without asking.
	stamps   map[string]disk.Stamp
	lastSave string
}

func (r *repl) evening() *evening {
	if r.evenings[r.table.Evening()] == nil {
		r.evenings[r.table.Evening()] = &evening{stamps: map[string]disk.Stamp{}}
	}
	return r.evenings[r.table.Evening()]
}

// saved describes the table for a file in folder.
func (r *repl) saved(folder string) savefile.Save {
	s := r.table.Save(folder)
	s.State.Lang = r.Lang
	return s
}

var (
	overwrite = []string{"overwrite", "上書き"}
	secrets   = []string{"secrets", "secret", "シークレット"}
)

func fileCommands() []command {
	return []command{{
		name: "save", japanese: "保存", usage: "[FILE] [overwrite]", summary: problem.Say("save the evening", "今の状態をセーブする"),
		details: problem.Say("Open it with load FILE, or sunaba play FILE. Anything but a save that this run has read or written is replaced only if you say so.",
			"load ファイル名、または sunaba play ファイル名 で開けます。ほかで書かれたファイルや種類の違うファイルは、確認なしには上書きしません。"),
		examples: []string{"save friday.json", "save"}, complete: paths(".json"), run: (*repl).save,
	}, {
		name: "resume", japanese: "再開", usage: "[N|list]", summary: problem.Say("go on from an autosave", "自動保存の続きから再開する"),
		details: problem.Say("At a terminal, every change is autosaved. resume takes the latest other fight, or one from the list.",
			"端末では、変更のたびに自動保存されます。resume は最新の戦闘を、番号を付けると一覧のものを開きます。"),
		examples: []string{"resume list"}, complete: always("list"), run: (*repl).resume,
	}, {
		name: "log", japanese: "ログ", usage: "[N]", summary: problem.Say("show the log, or its last lines", "ログ全体、または末尾の数行を表示する"),
		examples: []string{"log 20"}, run: (*repl).log,
	}, {
		name: "export", japanese: "書出", usage: "FILE [secrets] [overwrite]", summary: problem.Say("write the log as text, Markdown or HTML", "ログをテキスト、Markdown、HTML で書き出す"),
		details: problem.Say("A name that ends in .md gives Markdown, and .html a web page. Secret rolls are left out, unless you add secrets.",
			"名前が .md で終われば Markdown、.html ならウェブページになります。secrets を付けない限り、シークレットダイスは含まれません。"),
		examples: []string{"export players.md", "export gm.txt secrets"}, run: (*repl).export,
		complete: func(r *repl, typed []string, partial string) []string {
			if len(typed) > 0 {
				return []string{secrets[0], overwrite[0]}
			}
			return paths(".txt", ".md", ".html")(r, typed, partial)
		},
	}}
}

// write replaces a file, but only one that this run has read or written as the same kind, unless the user says so.
func (r *repl) write(path string, kind disk.Kind, contents []byte, allowed bool) error {
	consent := disk.Consent{Given: allowed, Ask: r.askToReplace(), Word: r.phrase("overwrite", "上書き")}
	stamps := r.evening().stamps
	if err := consent.Permit(path, kind, stamps[savefile.Absolute(path)]); err != nil {
		return err
	}
	if err := disk.Write(path, contents); err != nil {
		return err
	}
	stamps[savefile.Absolute(path)] = disk.StampOf(kind, contents)
	return nil
}

// askToReplace gives the Ask of a disk.Consent, which is nil in a pipe.
func (r *repl) askToReplace() func(loss problem.Wording) bool {
	if !r.interactive {
		return nil
	}
	return func(loss problem.Wording) bool {
		answer, _ := r.ask(problem.Say("%s. Replace it?  yes / [no]", "%s。上書きしますか？  はい(yes) / [いいえ(no)]", loss))
		return slices.Contains([]string{"y", "yes", "はい"}, fold(answer))
	}
}

func (r *repl) save(args arguments) error {
	told, err := r.writeSave(args)
	if err == nil {
		r.say(term.Printable(told.In(r.Lang)) + "\n")
	}
	return err
}

func (r *repl) writeSave(args arguments) (told problem.Wording, err error) {
	allowed := args.take(true, overwrite...)
	path := cmp.Or(args.name(), r.evening().lastSave, time.Now().Format("sunaba-2006-01-02-150405.json"))
	text, err := savefile.Encode(r.saved(filepath.Dir(path)))
	if err == nil {
		err = r.write(path, disk.Save, text, allowed)
	}
	if err != nil {
		return nil, err
	}
	r.evening().lastSave, r.inFile = path, lastRecord(&r.table)
	r.unsaved.set(nil)
	return problem.Say("Saved to %s.", "%s にセーブしました。", path), nil
}

// openSave takes up a save, and says where it stands. The caller proceeds.
func (r *repl) openSave(path string) error {
	loaded, err := savefile.Read(path)
	if err != nil {
		return err
	}
	if lang := loaded.State.Lang; r.interactive && !r.LangGiven && (lang == "en" || lang == "ja") {
		r.Lang = lang
	}
	if loaded.Altered {
		r.warn(problem.Say("%s is not as it was written; unless you edited it, it is damaged, so check the state with show",
			"%s は書き込んだときの内容と違います。編集した覚えがなければ壊れていますので、show で状態を確かめてください", path))
	}
	if loaded.Torn {
		r.warn(problem.Say("the last change in %s was cut short, so play goes on from the one before",
			"%s の最後の変更は途中で切れていたため、その1つ前から再開します", path))
	}
	const recap = 8
	if lines := term.Lines(loaded.Log, true); r.interactive {
		r.say(term.Style{}.Log(lines[max(0, len(lines)-recap):], r.Lang) + "\n")
	}
	if err := r.table.Open(path, loaded.Save); err != nil {
		return err
	}
	r.opened = true
	if savefile.Absolute(filepath.Dir(path)) != savefile.Absolute(r.autosaveFile().Dir) {
		r.evening().stamps[savefile.Absolute(path)], r.evening().lastSave = loaded.Stamp, path
	}
	if r.table.Fight() == nil {
		return nil
	}
	return r.showUnits(true)
}

func (r *repl) log(args arguments) error {
	lines := term.Lines(r.table.Log(), true)
	if len(args.words) > 0 {
		n, err := count(args)
		if err != nil {
			return r.misused("log")
		}
		lines = lines[max(0, len(lines)-n):]
	}
	r.say(r.style.Log(lines, r.Lang))
	r.sayQuestion()
	return nil
}

func (r *repl) export(args arguments) error {
	allowed := args.take(false, overwrite...)
	withSecrets := args.take(false, secrets...)
	allowed = args.take(false, overwrite...) || allowed
	// A misspelt keyword must not become part of the name, nor pass for having been obeyed.
	if n := len(args.words); n > 1 && filepath.Ext(args.words[n-1]) == "" || slices.Contains(secrets, fold(args.name())) {
		return r.misused("export")
	}
	path, lines := args.name(), term.Lines(r.table.Log(), withSecrets)
	text, err := r.logAs(path, lines)
	if err == nil {
		err = r.write(path, disk.Log, text, allowed)
	}
	if err != nil {
		return err
	}
	if hidden := len(term.Lines(r.table.Log(), true)) - len(lines); hidden > 0 {
		r.tell("Wrote the log to %s, without its secret rolls (%d).", "%s にログを書き出しました（シークレットダイス%d件を除く）。", path, hidden)
	} else {
		r.tell("Wrote the log to %s.", "%s にログを書き出しました。", path)
	}
	return nil
}

// logAs lays out the log in the form that a file's name asks for.
func (r *repl) logAs(path string, lines []savefile.Line) ([]byte, error) {
	switch {
	case page.IsHTMLName(path):
		return page.LogHTML(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), lines, r.Lang)
	case ruleset.HasSuffix(path, ".md"), ruleset.HasSuffix(path, ".markdown"):
		return []byte(term.Markdown(lines, r.Lang)), nil
	}
	return []byte(strings.TrimLeft(term.Style{}.Log(lines, r.Lang), "\n")), nil
}
