"""Steps taken one at a time, by a coding agent or by hand, and then saved as a test."""
