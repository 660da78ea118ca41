"""Screens, options, risk and the gate: pure functions and frozen data, with no I/O."""
