"""How likely an LLM held each option to be, from the tokens in which it wrote its pick."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from jevd.daemon.deciders.completion import Token


def probabilities_of(field: str, pick: str, keys: Collection[str], tokens: Sequence[Token]) -> dict[str, float]:
    """Empty where the tokens do not spell the pick. What it nearly wrote counts for the first key that begins so."""
    written = "".join(each.token for each in tokens)
    found = re.search(rf'"{field}"\s*:\s*"(?P<pick>{re.escape(pick)}")', written)
    if found is None or any(each.logprob is None for each in tokens):
        return {}
    (start, end), at, so_far = found.span("pick"), 0, 1.0
    probabilities: dict[str, float] = defaultdict(float)
    for token in tokens:
        if start < at + len(token.token) and at < end:
            same = 0.0  # another way to cut up the same text
            for other in (each for each in token.top_logprobs or () if each.token != token.token):
                begun = "".join((written[:at] + other.token)[start:].partition('"')[:2])
                fitting = [each for each in keys if begun and f'{each}"'.startswith(begun)]
                if fitting == [pick]:
                    same += other.probability
                elif rival := next((each for each in fitting if each != pick), None):
                    probabilities[rival] += so_far * other.probability
            so_far *= min(1, token.probability + same)
        at += len(token.token)
    return {key: round(each, 4) for key, each in {pick: so_far, **probabilities}.items()}
