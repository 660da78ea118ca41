"""The decider that needs no key: it follows goals that spell out their steps."""
