version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, forbidigo, gocritic, misspell, nolintlint, unconvert, wastedassign]
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: '^testing\.(T|B|TB)\.Skip(f|Now)?$'
          msg: Use testenv.Need, which fails under PLINTH_REQUIRE_CORPUS.
    gocritic:
      disable-all: true
      enabled-checks: [elseif, initClause, ruleguard, singleCaseSwitch, underef, unlambda, unslice]
      settings:
        ruleguard:
          failOn: all
          rules: ${base-path}/scripts/lint/rules.go
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
