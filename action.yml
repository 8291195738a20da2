name: statuslint
description: Finds mistakes in the handling of Genkit's errors in Go code. Needs the go command on the PATH.

inputs:
  packages:
    description: Package patterns, separated by white space.
    default: ./...
  working-directory:
    description: The folder in which the patterns are resolved.
    default: .
  modules:
    description: Whether to enter the nested modules that require Genkit.
    default: "false"
  format:
    description: github (annotations, which the log lists too), text, full (with source lines), json or sarif.
    default: github
  output:
    description: A file for the findings, from the working directory. By default they go to the log.
    default: ""
  baseline:
    description: A baseline file, from the working directory. Only findings that it lacks count.
    default: ""
  contract:
    description: A file from statuslint contract -format=openapi, from the working directory. A change to an answer counts as a finding.
    default: ""
  fix:
    description: Whether to apply the safe fixes to the checkout.
    default: "false"
  fail-on-findings:
    description: Whether findings fail the step. Code that cannot be analysed always does.
    default: "true"
  summary:
    description: Whether to list the findings and the changed answers in the job's summary.
    default: "true"
  args:
    description: Further flags, separated by white space. Quotes have no special meaning.
    default: ""

outputs:
  exit-code:
    description: 0 if there is nothing to report, 1 if findings remain, 2 on an error.
    value: ${{ steps.lint.outputs.exit-code }}

runs:
  using: composite
  steps:
    - name: Build statuslint
      shell: bash
      # The job's Go settings are for the user's code, not for ours.
      env:
        GOFLAGS: -buildvcs=false
        GOWORK: "off"
        GOTOOLCHAIN: auto
        GOOS: ""
        GOARCH: ""
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/statuslint-bin/" ./cmd/statuslint

    - name: Run statuslint
      id: lint
      shell: bash
      # Inputs reach the script as variables, so that none is ever read as code.
      env:
        INPUT_PACKAGES: ${{ inputs.packages }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_MODULES: ${{ inputs.modules }}
        INPUT_SUMMARY: ${{ inputs.summary }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_OUTPUT: ${{ inputs.output }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CONTRACT: ${{ inputs.contract }}
        INPUT_FIX: ${{ inputs.fix }}
        INPUT_FAIL_ON_FINDINGS: ${{ inputs.fail-on-findings }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        for value in "$INPUT_FIX" "$INPUT_FAIL_ON_FINDINGS" "$INPUT_MODULES" "$INPUT_SUMMARY"; do
          if [[ $value != true && $value != false ]]; then
            echo "::error::statuslint: the inputs fix, fail-on-findings, modules and summary take true or false"
            exit 2
          fi
        done
        cd -- "$INPUT_WORKING_DIRECTORY"
        exec 3>&1 # the log
        if [[ -n $INPUT_OUTPUT ]]; then
          exec >"$INPUT_OUTPUT"
        fi
        summary=
        if [[ $INPUT_SUMMARY == true ]]; then
          summary=$GITHUB_STEP_SUMMARY
        fi

        set -f # split at white space, but expand no file names
        status=0
        # shellcheck disable=SC2086
        "$RUNNER_TEMP/statuslint-bin/statuslint" -format="$INPUT_FORMAT" -fix="$INPUT_FIX" -modules="$INPUT_MODULES" -summary="$summary" \
          ${INPUT_BASELINE:+"-baseline=$INPUT_BASELINE"} $INPUT_ARGS $INPUT_PACKAGES || status=$?

        if [[ -n $INPUT_CONTRACT ]]; then
          # Of the further flags, only the build tags bear on it.
          tags=
          if [[ " $INPUT_ARGS" =~ [[:space:]]--?tags[=[:space:]]+([^[:space:]]+) ]]; then
            tags=${BASH_REMATCH[1]}
          fi
          # shellcheck disable=SC2086
          "$RUNNER_TEMP/statuslint-bin/statuslint" contract -against="$INPUT_CONTRACT" -modules="$INPUT_MODULES" -summary="$summary" \
            ${tags:+"-tags=$tags"} $INPUT_PACKAGES >&3 || status=$(($? > status ? $? : status))
        fi

        echo "exit-code=$status" >>"$GITHUB_OUTPUT"
        if [[ $status == 1 && $INPUT_FAIL_ON_FINDINGS == false ]]; then
          exit 0
        fi
        exit "$status"
