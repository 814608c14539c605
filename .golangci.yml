version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - exhaustive
    - gochecksumtype
    - gocritic
    - gocyclo
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # A new kind of value or program node must be handled wherever the others are, so a default branch does not count.
    exhaustive:
      default-signifies-exhaustive: false
      # Every type but model.Kind. Go's patterns have no shorter way to say "not".
      ignore-enum-types: '([^d]|[^n]d|[^i]nd|[^K]ind|[^.]Kind|[^l]\.Kind)$'
    # This sees a sum type only in the package that declares it. `make lint` runs the same check across packages.
    gochecksumtype:
      default-signifies-exhaustive: false
    gocyclo:
      min-complexity: 25
  exclusions:
    generated: strict
    presets:
      - std-error-handling
    rules:
      # Generated programs call these.
      - path: internal/codegen/golang/helpers/
        linters: [unused]
formatters:
  enable:
    - gofmt
