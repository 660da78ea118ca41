"""Flutter apps, driven over the Dart VM service through marionette and read with jevd's probe."""
