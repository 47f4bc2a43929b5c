// Package rulesets embeds the built-in rulesets, one folder each.
package rulesets

import "embed"

// FS holds the rulesets, for ruleset.NewLibrary.
//
//go:embed */*
var FS embed.FS
