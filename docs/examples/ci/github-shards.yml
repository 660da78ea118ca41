# Copy to .github/workflows/e2e.yml
name: e2e
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
env:
  JEVD_SOURCE: git+https://git.example.com/you/jevd.git@COMMIT # or a path, such as ./vendor/jevd
  JEVD_CHROMIUM: google-chrome # comes with the runner

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
      - name: Install jevd
        run: pipx install "$JEVD_SOURCE"
      - name: Start the app
        run: |
          jevd demo --serve --port 3000 > app.log 2>&1 & # start yours in its place
          curl --fail --silent --show-error --output /dev/null --retry 60 --retry-delay 1 --retry-all-errors http://127.0.0.1:3000/
      - name: Test
        run: jevd run e2e --ephemeral --replay frozen --jobs 2 --shard "$SHARD/$SHARDS" --report "shards/$SHARD"
        env:
          SHARD: ${{ matrix.shard }}
          SHARDS: ${{ strategy.job-total }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards/${{ matrix.shard }}/results.jsonl
          overwrite: true
          retention-days: 1

  # Make this the required check: it is green only if every test of every shard is.
  report:
    needs: test
    if: ${{ always() }} # GitHub counts a skipped job as a passed check
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
      - name: Install jevd
        run: pipx install "$JEVD_SOURCE"
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: shards
      - name: Merge
        run: jevd merge shards --junit report/junit.xml --report report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
          overwrite: true
