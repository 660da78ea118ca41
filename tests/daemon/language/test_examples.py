"""Each pattern of each language has an example, and reads it."""

import pytest

from jevd.daemon.language.commands import Free
from jevd.daemon.language.fitting import Effort
from jevd.daemon.language.languages import languages
from jevd.daemon.language.parse import parse
from jevd.daemon.language.reader import Reader
from jevd.daemon.language.slots import Source
from jevd.daemon.language.tokens import tokens_of

PATTERNS = [
    pytest.param(language, category, pattern, id=f"{name} {category} {pattern.number}")
    for name, language in languages().items()
    for category, patterns in language.patterns.items()
    for pattern in patterns
]


@pytest.mark.parametrize(("language", "category", "pattern"), PATTERNS)
def test_a_pattern_reads_its_example(language, category, pattern):
    source = Source(pattern.example, tokens_of(pattern.example))
    reader = Reader(language, source, Effort(100_000))
    read = reader.read(category, 0, len(source.tokens))
    own = [fit for fit in reader.fitter.fits(category, 0, len(source.tokens)) if fit.pattern is pattern]
    given = [fields for fit in own for fields in reader.readings_of(fit, 0)]
    # It must also be among those that count, and not be hidden by an earlier entry.
    assert any(fields.items() <= each.items() for fields in given for each in read), (pattern.example, pattern.template)


@pytest.mark.parametrize(("language", "category", "pattern"), [each for each in PATTERNS if each.values[1] == "step"])
def test_the_example_of_a_step_is_a_goal(language, category, pattern):
    needs_another_clause = {"if_used", "is_a_heading", "repeats_last"} & pattern.fields.keys()
    clauses = parse(pattern.example, language.name).clauses
    whys = [each.command.why for each in clauses if isinstance(each.command, Free)]
    is_free = bool(set(whys) - {"gives no text"}) and not needs_another_clause
    assert is_free == (pattern.fields.get("command") == "free"), pattern.example
