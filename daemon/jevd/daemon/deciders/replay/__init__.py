"""The decider that follows a recording, and hands a step that no longer fits to another."""

from jevd.daemon.deciders.replay.decider import ReplayDecider
from jevd.daemon.deciders.replay.record import record

__all__ = ["ReplayDecider", "record"]
