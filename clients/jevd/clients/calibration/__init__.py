"""`jevd calibrate`: how often past decisions proved right, and which floors that supports."""
