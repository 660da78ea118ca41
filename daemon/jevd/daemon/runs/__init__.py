"""The step loop, the checks, and the queue of each target."""
