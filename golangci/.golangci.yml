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
            wrapverb: true
            msgmatch: true
            reclassify: true
            deprecated: true
            unclassified: true
            dropped: true
            outcome: true
            leak: true
            retry: true
            sentinel: true
            fatal: true
            ignore: true
          options:
            wrapverb:
              all: false
              tests: false
            msgmatch:
              all: false
              tests: false
            deprecated:
              aliases: true
            outcome:
              finishreason: false
            leak:
              all: false
          exclude: []
          unsafe: false

issues:
  # By default golangci-lint shows 3 findings with one text, 50 per linter and 1 per line.
  max-same-issues: 0
  max-issues-per-linter: 0
  uniq-by-line: false
