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
    steps:
      - uses: actions/checkout@v5
      - name: Install jevd
        run: pipx install "$JEVD_SOURCE"
      - name: Start the app
        run: |
          jevd demo --serve --port 3000 > app.log 2>&1 & # start yours in its place
          curl --fail --silent --show-error --output /dev/null --retry 60 --retry-delay 1 --retry-all-errors http://127.0.0.1:3000/
      - name: Test
        run: jevd run e2e --ephemeral --replay frozen --jobs 2 --junit report/junit.xml --report report
        env:
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
