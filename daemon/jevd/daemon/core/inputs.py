"""A run's values, secrets and files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from jevd.protocol.placeholders import expand
from jevd.protocol.requests import File


@dataclass(frozen=True)
class Inputs:
    """Text travels as a template, with `{name}` for each of these, and is expanded only where it is used."""

    values: Mapping[str, str] = field(default_factory=dict)
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    files: Mapping[str, File] = field(default_factory=dict, repr=False)

    @property
    def names(self) -> set[str]:
        return {*self.values, *self.secrets, *self.files}

    def shown(self, template: str) -> str:
        """The text for a model or an event: values in place, secrets still as `{name}`."""
        return expand(template, self._shown)

    def raw(self, template: str) -> str:
        """The text for the keystroke, or to compare with the screen."""
        return expand(template, lambda name: self.secrets[name] if name in self.secrets else self._shown(name))

    def file(self, template: str) -> File | None:
        """The file that the template names, by placeholder or by file name."""
        name = self.shown(template)
        return self.files.get(name) or next((file for file in self.files.values() if file.name == name), None)

    def _shown(self, name: str) -> str:
        if name in self.files:
            return self.files[name].name
        return self.values.get(name, f"{{{name}}}")
