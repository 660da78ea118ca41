"""For a clause that cannot be read, the nearest wording that can. It is only ever shown, and never acted on."""

from contextlib import suppress

from rapidfuzz import fuzz, process

from jevd.daemon.language.commands import Clause, Free
from jevd.daemon.language.languages import languages
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.parse import parse
from jevd.daemon.language.risk_words import destroys
from jevd.daemon.language.text import is_unspaced, shorten
from jevd.daemon.language.tokens import tokens_of

_LONGEST = 200  # characters
_NEAR_ENOUGH = 70


def nearest_wording(clause: Clause) -> str | None:
    """The clause with its verb mended, or else the likest example among the patterns."""
    tokens = tokens_of(clause.written[:_LONGEST])
    if not tokens or clause.language not in languages():
        return None
    steps = languages()[clause.language].patterns["step"]
    examples = [each.example for each in steps if each.fields.get("command") not in ("free", "nothing", "forbid")]
    size = 2 if is_unspaced(tokens[0].text) else 1
    verbs = dict.fromkeys("".join(each.text for each in tokens_of(example)[:size]) for example in examples)
    said, rest = "".join(each.key for each in tokens[:size]), clause.written[tokens[:size][-1].end : _LONGEST]
    cutoff = _NEAR_ENOUGH if size == 1 else 50
    for verb, _, _ in process.extract(said, list(verbs), scorer=fuzz.ratio, score_cutoff=cutoff, limit=3):
        with suppress(ValueError):
            if not any(isinstance(each.command, Free) for each in parse(verb + rest, clause.language).clauses):
                return shorten(verb + rest, 120)
    examples += (each.example for each in languages()[clause.language].patterns.get("statement", ()))
    harmless = [each for each in examples if not destroys(each) and not phrases("password").within(terms(each))]
    found = process.extractOne(
        clause.written[:_LONGEST].lower(), harmless, scorer=fuzz.token_set_ratio if size == 1 else fuzz.ratio
    )
    return found[0] if found else None
