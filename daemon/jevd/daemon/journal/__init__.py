"""Runs, events and screenshots, in SQLite."""
