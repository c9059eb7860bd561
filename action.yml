name: Validate an OpenClaw plugin
description: Checks that OpenClaw will load and start a plugin, annotates what is wrong, and writes a summary.

inputs:
  root:
    description: The plugin's folder, or a folder of plugins. Install its dependencies first.
    default: .
  strict:
    description: Fail on warnings too.
    default: "false"
  publish:
    description: Check the package as npm would pack it. Build it first.
    default: "false"
  plugin-config:
    description: The plugin's settings, as JSON or @file.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build the toolkit
      shell: bash
      env:
        ACTION_REF: ${{ github.action_ref }}
        CGO_ENABLED: "0"
        GOWORK: "off"
      # The runner's copy of an action has no history for Go to take a version from.
      run: |
        version=
        if [[ $ACTION_REF =~ ^v([0-9]+\.[0-9]+\.[0-9]+[-.0-9A-Za-z]*)$ ]]; then version=${BASH_REMATCH[1]}; fi
        go build -C "$GITHUB_ACTION_PATH" -trimpath -buildvcs=false -ldflags "-s -w -X openclaw/internal/program.version=$version" \
          -o "$RUNNER_TEMP/openclaw-toolkit/openclaw-toolkit$(go env GOEXE)" .
        echo "$RUNNER_TEMP/openclaw-toolkit" >> "$GITHUB_PATH"

    - name: Validate
      shell: bash
      env:
        TOOLKIT_ROOT: ${{ inputs.root }}
        TOOLKIT_STRICT: ${{ inputs.strict }}
        TOOLKIT_PUBLISH: ${{ inputs.publish }}
        TOOLKIT_PLUGIN_CONFIG: ${{ inputs.plugin-config }}
      run: |
        validate=(openclaw-toolkit plugins validate "--root=$TOOLKIT_ROOT" "--strict=$TOOLKIT_STRICT" "--publish=$TOOLKIT_PUBLISH")
        if [[ -n $TOOLKIT_PLUGIN_CONFIG ]]; then validate+=("--plugin-config=$TOOLKIT_PLUGIN_CONFIG"); fi
        # The second run logs the same findings, and gives the step its exit code.
        "${validate[@]}" --format markdown >> "$GITHUB_STEP_SUMMARY" 2> /dev/null || true
        "${validate[@]}" --format github
