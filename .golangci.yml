version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, nilerr, unconvert, unparam, usetesting, wastedassign]
  settings:
    gocritic:
      # L is the customary name of a Lua state.
      disabled-checks: [captLocal]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
