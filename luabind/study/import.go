package study

import "sunaba/core/ruleset"

// Importer is for ruleset.Library.WithImporter. It has files read by the rules of the encounter that names them.
func Importer(e *ruleset.Encounter) (ruleset.Importer, error) {
	scene, err := Load(e)
	if err != nil {
		return nil, err
	}
	return scene.Rules.Import, nil
}
