package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"sunaba/cmd/sunaba/internal/term"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
	"sunaba/luabind/study"
)

func (a *app) importCommand() *cobra.Command {
	command := &cobra.Command{
		Use: a.phrase("import FILE...", "import ファイル..."),
		Short: a.phrase("Turn characters from CCFOLIA, a spreadsheet or another program into TOML to edit",
			"ココフォリアや表計算ソフトなどのキャラクターを、編集できる TOML にする"),
		Example: a.examples("import party.csv -r RULESET", "import akane.json -r RULESET --json"),
		Args:    needs(1, -1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.importFiles(args) },
	}
	a.addRules(command)
	a.addJSON(command)
	return command
}

func (a *app) importFiles(names []string) error {
	if err := a.needRuleset(ruleset.OnDisk(".")); err != nil {
		return err
	}
	draft, err := a.Draft(a.library)
	if err != nil {
		return err
	}
	scene, err := study.Load(draft)
	if err != nil {
		return err
	}
	imports := make([]*ruleset.Import, len(names))
	for i, name := range names {
		if imports[i], err = scene.Rules.Import(ruleset.OnDisk(name), nil); err != nil {
			return err
		}
		for _, unit := range imports[i].Units {
			a.suspicions = append(a.suspicions, scene.Rules.RemarksOnImport(unit)...)
		}
	}
	if a.json {
		return a.printJSON(importsAsData(imports, a.lang))
	}
	a.tellOfImports(imports)
	return a.print(importsAsTOML(scene.Rules, imports, a.lang))
}

// tellOfImports reports each import once, on standard error.
func (a *app) tellOfImports(imports []*ruleset.Import) {
	for _, imported := range imports {
		if report := imported.In(a.lang); !a.warned[report] {
			a.warned[report] = true
			a.warnf("%s\n", term.Printable(report))
		}
	}
}

func importsAsTOML(rules *luabind.Rules, imports []*ruleset.Import, lang string) string {
	var sections []string
	for _, imported := range imports {
		for _, unit := range imported.Units {
			section := problem.Say("[[unit]]\n", "[[\"ユニット\"]]\n").In(lang) + rules.ImportedTOML(unit, lang)
			for _, missing := range unit.Missing {
				comment := term.Printable(problem.Say("missing: %s", "不足：%s", missing).In(lang))
				section += "# " + strings.ReplaceAll(comment, "\n", "\n# ") + "\n"
			}
			sections = append(sections, section)
		}
	}
	return strings.Join(sections, "\n")
}

func importsAsData(imports []*ruleset.Import, lang string) map[string]any {
	units, skipped, missing := []any{}, []string{}, []string{}
	worded := func(whose string, remarks []problem.Wording) (lines []string) {
		for _, remark := range remarks {
			lines = append(lines, problem.Say("%s: %s", "%s：%s", whose, remark).In(lang))
		}
		return lines
	}
	for _, imported := range imports {
		skipped = append(skipped, worded(imported.File, imported.Skipped)...)
		for _, unit := range imported.Units {
			units = append(units, (&ruleset.Node{Value: unit.Values}).Plain())
			skipped = append(skipped, worded(unit.Name, unit.Skipped)...)
			missing = append(missing, worded(unit.Name, unit.Missing)...)
		}
	}
	return map[string]any{"units": units, "skipped": skipped, "missing": missing}
}
