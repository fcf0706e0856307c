# With Touchpaper's checkout in tools/touchpaper (a submodule, say).
name: tests
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - uses: actions/setup-python@v5
        with:
          python-version: '3.15'
          cache: pip
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/touchpaper/touchpaper-1/compiled
            ~/.cache/touchpaper/touchpaper-1/results
            ~/.cache/touchpaper/touchpaper-1/passes
            ~/.cache/touchpaper/touchpaper-1/collections
            ~/.cache/touchpaper/touchpaper-1/workloads
          # A key is saved only once, so each commit has its own and starts from the latest.
          key: touchpaper-${{ github.sha }}
          restore-keys: touchpaper-
      - run: pip install --requirement requirements.txt ./tools/touchpaper/python
      - run: pytest --changed --junitxml=results.xml
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: results
          path: results.xml
