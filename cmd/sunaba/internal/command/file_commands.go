package command

import (
	"cmp"
	"path/filepath"
	"time"

	"sunaba/cmd/sunaba/internal/disk"
	"sunaba/cmd/sunaba/internal/page"
	"sunaba/cmd/sunaba/internal/play"
	"sunaba/cmd/sunaba/internal/savefile"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
)

// files holds what a session knows of the files that it has read and written.
type files struct {
	// known is by play.State.SaveID, so that opening a save and undoing that each leave the right entry in force.
	known map[int]*knownFiles
	// autosaves is by play.State.AutosaveID, so that no unfinished fight is written over.
	autosaves map[int]*savefile.Autosave
	// autosaved says that the last write succeeded, and autosaveFailed that a failure has been told.
	autosaved, autosaveFailed bool
	// inFile is the lastRecord of the state that was last saved or opened, which a file can therefore give again.
	inFile *play.Record
	// opened says that the current line has opened a save or an encounter.
	opened  bool
	unsaved unsaved
}

type knownFiles struct {
	// stamps holds, by absolute path, the contents that may be replaced without asking.
	stamps   map[string]disk.Stamp
	lastSave string
}

func (s *Session) knownFiles() *knownFiles {
	id := s.evening.SaveID()
	if s.known[id] == nil {
		s.known[id] = &knownFiles{stamps: map[string]disk.Stamp{}}
	}
	return s.known[id]
}

// saved describes the evening for a file in folder.
func (s *Session) saved(folder string) play.Saved {
	saved := s.evening.Save(folder)
	saved.State.Lang = s.Lang
	return saved
}

var (
	overwrite = []string{"overwrite", "上書き"}
	secrets   = []string{"secrets", "secret", "シークレット"}
)

func fileCommands() []command {
	return []command{{
		name: "save", japanese: "保存", usage: "[FILE] [overwrite]", summary: problem.Say("save the evening", "今の状態をセーブする"),
		details: problem.Say("A name with no extension gets .json. Open it with load FILE, or sunaba play FILE. Anything but a save that this run has read or written is replaced only if you say so.",
			"拡張子がなければ .json を付けます。「読込 ファイル名」、または sunaba play ファイル名 で開けます。ほかで書かれたファイルや種類の違うファイルは、確認なしには上書きしません。"),
		examples: []string{"save friday.json", "save"}, complete: paths(".json"), run: (*Session).save,
	}, {
		name: "resume", japanese: "再開", usage: "[N|list]", summary: problem.Say("go on from an autosave", "自動保存の続きから再開する"),
		details: problem.Say("At a terminal, every change is autosaved. resume takes the latest other fight, or one from the list.",
			"端末では、変更のたびに自動保存されます。「再開」は最新の戦闘を、番号を付けると一覧のものを開きます。"),
		examples: []string{"resume list"}, complete: always("list"), run: (*Session).resume,
	}, {
		name: "log", japanese: "ログ", usage: "[N]", summary: problem.Say("show the log, or its last lines", "ログ全体、または末尾の数行を表示する"),
		examples: []string{"log 20"}, run: (*Session).log,
	}, {
		name: "export", japanese: "書出", usage: "FILE [secrets|UNIT] [overwrite]",
		summary: problem.Say("write the log as text, Markdown or HTML, or a unit for CCFOLIA", "ログ（テキスト、Markdown、HTML）や、ココフォリア用のユニットを書き出す"),
		details: problem.Say("A name that ends in .md gives Markdown, and .html a web page. Secret rolls are left out, unless you add secrets.\n"+
			"With a unit, a .json file gets that unit as a CCFOLIA character. The word ccfolia in place of the file shows it, to copy.",
			"名前が .md で終われば Markdown、.html ならウェブページになります。「シークレット」を付けない限り、シークレットダイスは含まれません。\n"+
				".json のファイルとユニットを指定すると、ココフォリアのキャラクターになります。ファイルの代わりに「ココフォリア」と書くと、コピーできるよう表示します。"),
		examples: []string{"export players.md", "export gm.txt secrets", "export bram.json Bram"}, run: (*Session).export,
		complete: func(s *Session, typed []string, partial string) []string {
			if len(typed) == 1 && (ruleset.HasSuffix(typed[0], ".json") || isOneOf(typed[0], ccfolia...)) {
				return s.evening.UnitNames()
			}
			if len(typed) > 0 {
				return []string{secrets[0], overwrite[0]}
			}
			return paths(".txt", ".md", ".html")(s, typed, partial)
		},
	}}
}

// write replaces a file, but only one that this run has read or written as the same kind, unless the user says so.
func (s *Session) write(path string, kind disk.Kind, contents []byte, allowed bool) error {
	consent := disk.Consent{Given: allowed, Ask: s.askToReplace(), Word: s.phrase("overwrite", "上書き"), OnlyUsualNames: s.OnlyUsualNames}
	stamps := s.knownFiles().stamps
	if err := consent.Permit(path, kind, stamps[disk.Absolute(path)]); err != nil {
		return err
	}
	if err := disk.Write(path, contents); err != nil {
		return err
	}
	stamps[disk.Absolute(path)] = disk.StampOf(kind, contents)
	return nil
}

// AskToReplace words the question of a disk.Consent.
func AskToReplace(loss problem.Wording, lang string) Confirmation {
	return Confirmation{problem.Say("%s. Replace it?", "%s。上書きしますか？", loss).In(lang)}
}

// askToReplace gives the Ask of a disk.Consent, which is nil in a pipe.
func (s *Session) askToReplace() func(loss problem.Wording) bool {
	if !s.Interactive {
		return nil
	}
	return func(loss problem.Wording) bool {
		answer, _ := s.askAfter(AskToReplace(loss, s.Lang))
		return isOneOf(answer, "y", "yes", "はい")
	}
}

func (s *Session) save(args arguments) error {
	told, err := s.writeSave(args)
	s.say(told)
	return err
}

func (s *Session) writeSave(args arguments) (told Note, err error) {
	allowed := args.take(overwrite...)
	path := cmp.Or(s.knownFiles().lastSave, time.Now().Format("sunaba-2006-01-02-150405.json"))
	if args.name() != "" {
		path = savefile.Named(args.name())
	}
	contents, err := savefile.Encode(s.saved(filepath.Dir(path)))
	if err == nil {
		err = s.write(path, disk.Save, contents, allowed)
	}
	if err != nil {
		return told, err
	}
	s.knownFiles().lastSave = path
	s.inFile = lastRecord(s.State())
	s.unsaved.set(nil)
	return Note{Plain, s.phrase("Saved to %s.", "%s にセーブしました。", path)}, nil
}

// openSave takes up a save, and says where it stands. The commands of then come before play goes on.
func (s *Session) openSave(path string, then ...play.Command) error {
	if s.OnlyUsualNames {
		if err := ruleset.OnDisk(path).CheckSuffix(".json"); err != nil {
			return err
		}
	}
	loaded, err := savefile.Read(path)
	if err != nil {
		return err
	}
	if lang := loaded.State.Lang; s.Interactive && !s.LangGiven && (lang == "en" || lang == "ja") {
		s.Lang = lang
	}
	if loaded.Altered {
		s.warn(problem.Say("%s is not as it was written; unless you edited it, it is damaged, so check the state with show",
			"%s は書き込んだときの内容と違います。編集した覚えがなければ壊れていますので、「状態」で内容を確かめてください", path))
	}
	if loaded.Torn {
		s.warn(problem.Say("the last change in %s was cut short, so play goes on from the one before",
			"%s の最後の変更は途中で切れていたため、その1つ前から再開します", path))
	}
	const recap = 8
	if lines := play.Lines(loaded.Log, true); s.Interactive {
		s.say(lines[max(0, len(lines)-recap):], Note{})
	}
	if err := s.do(append([]play.Command{play.Open{Path: path, Saved: loaded.Saved}}, then...)...); err != nil {
		return err
	}
	s.opened = true
	if disk.Absolute(filepath.Dir(path)) != disk.Absolute(s.autosaveFile().Dir) {
		s.knownFiles().stamps[disk.Absolute(path)] = loaded.Stamp
		s.knownFiles().lastSave = path
	}
	return nil
}

func (s *Session) log(args arguments) error {
	lines := play.Lines(s.evening.Log(), true)
	if len(args.words) > 0 {
		n, err := args.count()
		if err != nil {
			return s.misused("log")
		}
		lines = lines[max(0, len(lines)-n):]
	}
	s.say(lines)
	s.sayQuestion()
	return nil
}

func (s *Session) export(args arguments) error {
	allowed := args.takeAfterName(overwrite...)
	if handled, err := s.exportUnit(args, allowed); handled {
		return err
	}
	withSecrets := args.takeAfterName(secrets...)
	allowed = args.takeAfterName(overwrite...) || allowed
	// A misspelt keyword must not become part of the name, nor pass for having been obeyed.
	last := len(args.words) - 1
	endsInStrayWord := last > 0 && filepath.Ext(args.words[last]) == ""
	if endsInStrayWord || isOneOf(args.name(), secrets...) {
		return s.misused("export")
	}
	path, lines := args.name(), play.Lines(s.evening.Log(), withSecrets)
	contents, err := page.Log(path, lines, s.Lang)
	if err == nil {
		err = s.write(path, disk.Log, contents, allowed)
	}
	if err != nil {
		return err
	}
	if hidden := len(play.Lines(s.evening.Log(), true)) - len(lines); hidden > 0 {
		s.tell("Wrote the log to %s, without its secret rolls (%d).", "%s にログを書き出しました（シークレットダイス%d件を除く）。", path, hidden)
	} else {
		s.tell("Wrote the log to %s.", "%s にログを書き出しました。", path)
	}
	return nil
}
