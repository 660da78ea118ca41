"""The browser target: Chromium over raw CDP, read by the scripts in `page/`."""
