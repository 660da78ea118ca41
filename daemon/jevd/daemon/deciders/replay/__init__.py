"""The decider that follows a recording, and hands a step that no longer fits to another."""

from jevd.daemon.deciders.replay.decider import ReplayDecider

__all__ = ["ReplayDecider"]
