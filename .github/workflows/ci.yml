name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gates:
    runs-on: ubuntu-24.04
    # The committed figures and depths are those of this release's compilers.
    container: debian:12
    timeout-minutes: 120
    env:
      THUMBKEM_STORE: /var/cache/thumbkem
    steps:
      - name: Install git
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git zstd
          git config --global --add safe.directory "$GITHUB_WORKSPACE"

      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-version: 2.9.0-0
          init-shell: none
          generate-run-shell: false

      # Each entry has a key of its own, so the latest store is always safe to start from.
      - uses: actions/cache/restore@v4
        id: store
        with:
          path: ${{ env.THUMBKEM_STORE }}
          key: store-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: store-

      - run: .ci/run

      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.store.outcome == 'success' }}
        with:
          path: ${{ env.THUMBKEM_STORE }}
          key: ${{ steps.store.outputs.cache-primary-key }}
