# Version 1 of the settings. Every release must read this file, so do not edit it.
version: 1
checks:
  ignore: false
  wrapverb: true
options:
  deprecated:
    aliases: false
  wrapverb:
    all: true
exclude:
  - legacy
  - "*_café.go"
