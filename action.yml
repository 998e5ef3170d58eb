name: univocal
description: >-
  Keep Markdown unambiguous: advise on drift and stale references, check Vale vocabularies,
  and fail on critical ambiguity.
branding:
  icon: book-open
  color: blue

inputs:
  checks:
    description: The checks to run, separated by commas. Empty runs drift, vocab and audit.
    default: ""
  paths:
    description: >-
      Show only what concerns these files and folders: one a line, taken literally, relative to
      the working directory. Empty shows everything.
    default: ""
  working-directory:
    description: The project's root, relative to the workspace.
    default: .
  fail-on:
    description: >-
      The severity that fails the step: critical, warning or never. Empty lets the project's
      settings decide.
    default: ""
  strict:
    description: With true, the step fails when drift or vocab cannot run.
    default: "false"
  since:
    description: >-
      Show and count only what is new since the merge base with this commit or branch, which the
      checkout must have fetched. Empty shows everything.
    default: ""
  sarif-file:
    description: >-
      Also write the findings there as SARIF, relative to the workspace. Empty writes none.
    default: ""
  html-file:
    description: >-
      Also write them there as one web page, relative to the workspace. Empty writes none.
    default: ""
  comment:
    description: >-
      With true, keep one comment on the pull request up to date. It needs the permission
      pull-requests write, and a checkout with history.
    default: "false"
  model-url:
    description: >-
      An OpenAI-compatible API, ending in /v1. With since, its model reads the change. Empty asks none.
    default: ""
  model:
    description: The model's name at model-url.
    default: ""
  model-key:
    description: The key for model-url, from a secret.
    default: ""
  model-source:
    description: With true, the model also gets excerpts of code.
    default: "false"
  token:
    description: A github.com token, for reading the upstream vocabulary.
    # The upstream is on github.com, which must not be handed an Enterprise Server's token.
    default: ${{ github.server_url == 'https://github.com' && github.token || '' }}

# The fallbacks serve a run that ends before it has counted anything.
outputs:
  critical:
    description: The number of critical findings.
    value: ${{ steps.check.outputs.critical || '0' }}
  warning:
    description: The number of warnings.
    value: ${{ steps.check.outputs.warning || '0' }}
  advisory:
    description: The number of advisories.
    value: ${{ steps.check.outputs.advisory || '0' }}
  info:
    description: The number of info notes.
    value: ${{ steps.check.outputs.info || '0' }}
  report:
    description: The audit report's path from the workspace, or empty when none was written.
    value: ${{ steps.check.outputs.report }}
  sarif:
    description: The SARIF file's path, for upload-sarif, or empty when none was written.
    value: ${{ steps.check.outputs.sarif }}
  html:
    description: The web page's path, for upload-artifact, or empty when none was written.
    value: ${{ steps.check.outputs.html }}

runs:
  using: composite
  steps:
    - name: Find Python
      id: python
      # It has builds for few systems. The next step can do with the machine's own Python.
      continue-on-error: true
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        # A range, so that a version which the runner already has will do.
        python-version: 3.11 - 3.13
        update-environment: false

    # Python runs with -I throughout, so neither PYTHONPATH nor a module of the project is imported.
    - name: Install univocal
      id: install
      shell: bash
      env:
        UNIVOCAL_BASE_PYTHON: ${{ steps.python.outputs.python-path }}
        # An image may set this, and pip then refuses to install into a virtual environment.
        PIP_USER: "0"
      run: |
        suitable='import ensurepip, sys; sys.exit(sys.version_info < (3, 11))'
        base=$UNIVOCAL_BASE_PYTHON
        libraries=${LD_LIBRARY_PATH:-}
        # setup-python's Linux builds find their own library only at a hosted runner's path.
        if [ "$RUNNER_OS" = Linux ]; then libraries="${base%/*/*}/lib${libraries:+:$libraries}"; fi
        if ! LD_LIBRARY_PATH=$libraries "$base" -I -c "$suitable" 2> /dev/null; then
          base=python3
          libraries=${LD_LIBRARY_PATH:-}
          if ! "$base" -I -c "$suitable" 2> /dev/null; then
            echo "::error title=univocal::setup-python has no Python that runs here." \
              "Put Python 3.11 or later, with venv and pip, on PATH as python3."
            exit 2
          fi
        fi
        export LD_LIBRARY_PATH=$libraries

        venv="$RUNNER_TEMP/univocal-venv"
        python="$venv/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$venv/Scripts/python.exe"; fi
        # A second use in the job keeps the dependencies, but may be another version of univocal.
        if [ ! -x "$python" ]; then "$base" -I -m venv "$venv"; fi
        "$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        printf '%s\n' "python=$python" "libraries=$libraries" >> "$GITHUB_OUTPUT"

    - name: Run univocal
      id: check
      shell: bash
      env:
        UNIVOCAL_PYTHON: ${{ steps.install.outputs.python }}
        UNIVOCAL_LIBRARIES: ${{ steps.install.outputs.libraries }}
        INPUT_CHECKS: ${{ inputs.checks }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_HTML_FILE: ${{ inputs.html-file }}
        INPUT_COMMENT: ${{ inputs.comment }}
        UNIVOCAL_COMMENT_TOKEN: ${{ inputs.comment == 'true' && github.token || '' }}
        INPUT_MODEL_URL: ${{ inputs.model-url }}
        INPUT_MODEL: ${{ inputs.model }}
        INPUT_MODEL_SOURCE: ${{ inputs.model-source }}
        UNIVOCAL_MODEL_KEY: ${{ inputs.model-key }}
        SECRET_SOURCE: ${{ github.secret_source }}
        # Both names, so that an empty input does not fall back to a token in the job's environment.
        GH_TOKEN: ${{ inputs.token }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: LD_LIBRARY_PATH=$UNIVOCAL_LIBRARIES "$UNIVOCAL_PYTHON" -I -X utf8 -m univocal.cli.action
