name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # .ci/newest-python finds the newest on the PATH. The last one set up is python3, and is the oldest supported.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
          check-latest: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: .ci/run
