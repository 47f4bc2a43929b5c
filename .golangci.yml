version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, nilerr, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # These return their own argument, for chaining.
      exclude-functions:
        - (*sunaba/core/problem.Error).Quote
        - (*sunaba/luabind/internal/vm.VM).Quote
    gocritic:
      # L is the customary name of a Lua state.
      disabled-checks: [captLocal]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
