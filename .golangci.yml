# The project's own linters. For the golangci-lint that reads it, see tools/golangci-lint.
version: "2"

linters:
  default: standard
  enable:
    - statuslint
  settings:
    custom:
      statuslint:
        type: module

formatters:
  enable:
    - gofmt

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
