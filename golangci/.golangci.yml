version: "2"

linters:
  enable:
    - statuslint
  settings:
    custom:
      statuslint:
        type: module
        description: Finds mistakes in the handling of Genkit's errors.
        # The keys of .statuslint.yaml. All are optional, and these are the defaults.
        settings:
          checks:
            ignore: true
          exclude: []

formatters:
  enable:
    # After --fix, removes what imports are left unused in a file that has //nolint.
    - goimports

issues:
  # By default golangci-lint shows 3 findings with one text, 50 per linter and 1 per line.
  max-same-issues: 0
  max-issues-per-linter: 0
  uniq-by-line: false
