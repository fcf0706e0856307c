# Four shards, with Touchpaper's checkout in tools/touchpaper (a submodule, say).
name: tests
on: [push, pull_request]
env:
  # To balance the shards, put here the digest of ci/timings.txt that a run prints, as in '@0123abcd'.
  TIMINGS: ''
jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/touchpaper/touchpaper-1/compiled
            ~/.cache/touchpaper/touchpaper-1/results
            ~/.cache/touchpaper/touchpaper-1/passes
            ~/.cache/touchpaper/touchpaper-1/workloads
          # A key is saved only once, so each commit has its own and starts from the latest.
          key: touchpaper-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: touchpaper-${{ matrix.shard }}-
      - run: >
          tools/touchpaper/bin/touchpaper test --changed --shard "${{ matrix.shard }}/4$TIMINGS"
          --timings ci/timings.txt --save-timings target/timings.txt
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.shard }}
          path: |
            **/target/surefire-reports
            target/timings.txt
