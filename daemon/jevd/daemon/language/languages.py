"""The languages that goals can be written in: each folder of `data` that has sentences."""

from functools import cache, cached_property
from importlib.resources.abc import Traversable
from itertools import accumulate, count
from typing import Any

import regex

from jevd.daemon.language import lexicon
from jevd.daemon.language.lexicon import SENTENCES, Phrases, read_data
from jevd.daemon.language.patterns import Node, Pattern, expression_of, tree_of


class _Rules(dict[str, Any]):
    """Each is parsed on first use."""

    def __init__(self, templates: dict[str, str]) -> None:
        self._templates = templates

    def __missing__(self, name: str) -> Any:
        self[name] = expression_of(f"({self._templates[name].strip()})")
        return self[name]


class Language:
    def __init__(self, name: str, folder: Traversable) -> None:
        self.name = name
        self._folder = folder
        self._about = read_data((folder / "language.yaml").read_text(encoding="utf-8"))
        self.script = regex.compile(rf"\p{{{self._about['script']}}}")
        self.keys: dict[str, str] = self._about["keys"]  # the name of each key in a chord, by what people call it
        self.numbers = {word: int(number) for word, number in self._about["numbers"].items()}
        self.naming: dict[str, str] = self._about.get("naming", {})
        self.scenarios: dict[str, Any] = self._about.get("scenarios", {})
        self._rules = _Rules(self._about["rules"])
        self._trees: dict[str, Node] = {}
        self._beginnings: dict[Node, tuple[frozenset[str], frozenset[str]]] = {}
        self._lists: dict[str, Phrases] = {}

    @cached_property
    def patterns(self) -> dict[str, list[Pattern]]:
        """By what they stand for: steps, things, statements and so on."""
        numbers = count()
        files = (each for each in self._folder.iterdir() if each.name != "language.yaml")
        return {
            category: [
                Pattern(template, example, place, next(numbers), _fields_of(entry))
                # An entry that says `also` gives more readings of what the one before it reads.
                for place, entry in zip(accumulate("also" not in each for each in entries), entries, strict=True)
                for template, example in entry["say"].items()
            ]
            for file in files
            for category, entries in read_data(file.read_text(encoding="utf-8")).items()
        }

    def tree(self, category: str) -> Node:
        if category not in self._trees:
            self._trees[category] = tree_of(self.patterns.get(category, ()), self._rules)
        return self._trees[category]

    def beginnings(self, node: Node) -> tuple[frozenset[str], frozenset[str]]:
        """The letters that could come next, and the kinds of slot that could, where those take the user's words."""
        if node not in self._beginnings:
            letters, kinds = set(node.letters), set[str]()
            self._beginnings[node] = frozenset(), frozenset(["anything"])  # for a pattern that begins with its own kind
            for slot, _ in node.slots:
                if slot.kind in self.patterns and slot.kind not in ("thing", "text"):
                    inner = self.beginnings(self.tree(slot.kind))
                    letters, kinds = letters | inner[0], kinds | inner[1]
                else:
                    kinds.add(slot.kind)
            self._beginnings[node] = frozenset(letters), frozenset(kinds)
        return self._beginnings[node]

    def words(self, name: str) -> Phrases:
        """One of the lists that help to read a sentence."""
        if name not in self._lists:
            self._lists[name] = Phrases(self._about["lists"].get(name, ()))
        return self._lists[name]


def _fields_of(entry: dict[str, Any]) -> dict[str, Any]:
    def typed(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(value)
        return {"true": True, "false": False}.get(value, int(value) if value.lstrip("-").isdigit() else value)

    return {name: typed(value) for name, value in entry.items() if name != "say"}


@cache
def languages() -> dict[str, Language]:
    folders = sorted(lexicon.DATA.iterdir(), key=lambda each: each.name)
    return {each.name: Language(each.name, each / SENTENCES) for each in folders if (each / SENTENCES).is_dir()}
