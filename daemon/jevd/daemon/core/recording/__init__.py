"""Steps by meaning: `steps` writes them down, `fit` finds them on a later screen, `templates` keeps them stable."""

from jevd.daemon.core.recording.steps import Replayed, record

__all__ = ["Replayed", "record"]
