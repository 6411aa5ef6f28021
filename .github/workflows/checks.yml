name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # The commands are taken from the README itself, so that the two cannot drift apart.
  readme:
    name: The README's commands on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the system packages
        if: runner.os == 'Linux'
        run: |
          packages=$(sed -n '/^sudo apt install/,/[^\\]$/p' README.md)
          sudo apt-get update
          bash -c "${packages:?} --yes"
      # Without CI, a test that needs a missing tool skips, as it does for a reader of the README.
      - name: Run the demo and the tests
        if: runner.os != 'Windows'
        run: |
          unset CI
          for module in 'bot demo' pytest; do
            command=$(grep --max-count 1 "^python3 -m venv.* -m $module" README.md)
            bash -c "$command"
          done
      - name: Run the demo and the tests in PowerShell
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          PY_PYTHON: "3.11"
          TESTS_MAY_TAKE_THE_SCREEN: "1"
        run: |
          foreach ($module in 'bot demo', 'pytest') {
            $found = Select-String -Path README.md -Pattern "^py -m venv.* -m $module" -List
            if (-not $found) { throw "README.md has no command for $module" }
            Invoke-Expression $found.Line
            if ($LASTEXITCODE) { exit $LASTEXITCODE }
          }

  bare:
    name: The README's commands on a Debian with no compiler
    runs-on: ubuntu-24.04
    container:
      image: debian:bookworm-slim
      options: --init
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - name: Install the system packages, and run the demo and the tests
        run: |
          unset CI
          packages=$(sed -n '/^sudo apt install/,/[^\\]$/p' README.md)
          apt-get update
          DEBIAN_FRONTEND=noninteractive bash -c "${packages#sudo } --yes"
          if command -v cc; then exit 1; fi
          for module in 'bot demo' pytest; do
            command=$(grep --max-count 1 "^python3 -m venv.* -m $module" README.md)
            bash -c "$command"
          done

  # Ubuntu has Chromium and Firefox only as snaps, so the script runs in a container of Debian.
  everything:
    name: .ci/run
    runs-on: ubuntu-24.04
    container:
      image: node:22-bookworm
      options: --init --shm-size 1g
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Run every check
        run: |
          git config --global --add safe.directory '*'
          .ci/run
