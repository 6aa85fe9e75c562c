# Save as .github/workflows/scenarios.yaml. Set the repository variables KUBETRIAL_GIT and KUBETRIAL_REV to
# kubetrial's git address and to a commit of it.
name: Scenarios

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  install:
    runs-on: ubuntu-24.04
    steps:
      - id: cache
        uses: actions/cache@v4
        with:
          path: tool
          key: kubetrial-ubuntu-24.04-${{ vars.KUBETRIAL_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        env:
          ADDRESS: ${{ vars.KUBETRIAL_GIT }}
          COMMIT: ${{ vars.KUBETRIAL_REV }}
        run: cargo install --locked --git "$ADDRESS" --rev "$COMMIT" --root tool kubetrial
      - uses: actions/upload-artifact@v4
        with:
          name: kubetrial
          path: tool/bin/kubetrial
          retention-days: 1
          overwrite: true

  shard:
    needs: install
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: kubetrial
          path: ${{ runner.temp }}
      - uses: actions/cache@v4
        with:
          path: ~/.cache/kubetrial
          key: kubetrial-servers-${{ vars.KUBETRIAL_REV }}-${{ hashFiles('kubetrial.yaml') }}
      - env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          chmod +x "$RUNNER_TEMP/kubetrial"
          "$RUNNER_TEMP/kubetrial" run --shard "$SHARD" --report json=shard.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard.json
          overwrite: true

  # Make this the required check. It runs whatever became of the shards, since a skipped job counts as passed.
  merge:
    needs: shard
    if: always()
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: kubetrial
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
      - run: |
          chmod +x kubetrial
          ./kubetrial merge shards --report markdown="$GITHUB_STEP_SUMMARY" --report html=report.html
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html
          overwrite: true
      # A shard that was run again and died would otherwise be judged by its earlier report.
      - if: needs.shard.result != 'success'
        run: exit 1
