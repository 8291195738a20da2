# The analysis crosses packages, so the hooks check the module and not the staged files.
# With args: [-modules] they check the nested modules too.
- id: statuslint
  name: statuslint
  description: Finds mistakes in the handling of Genkit's errors.
  entry: statuslint
  language: golang
  files: (\.go|(^|/)(go\.(mod|work)|\.statuslint\.ya?ml))$
  pass_filenames: false

- id: statuslint-fix
  name: statuslint -fix
  description: Applies statuslint's safe fixes and reports what remains.
  entry: statuslint -fix
  language: golang
  files: (\.go|(^|/)(go\.(mod|work)|\.statuslint\.ya?ml))$
  pass_filenames: false
