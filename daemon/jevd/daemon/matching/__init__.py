"""The one way to find what a selector names on a screen. Callers differ only in the lowest grade that they accept."""
