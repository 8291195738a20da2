# `golangci-lint custom` reads this file and builds ./custom-gcl, a golangci-lint with statuslint in it.
version: v2.15.0
plugins:
  - module: github.com/statuslint/statuslint
    import: github.com/statuslint/statuslint/golangci
    # A checkout of statuslint. If your module proxy serves it, give `version` instead.
    path: ..
