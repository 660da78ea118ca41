"""The runs of `jevd prove`: a sound one that lists the faults, and then one with each fault planted."""
