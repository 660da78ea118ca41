"""The jevd daemon: it drives the apps, decides each step and keeps the journal."""
