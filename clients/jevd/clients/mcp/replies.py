"""What the tools say. Each character costs the agent, so nothing is said twice."""

import re
from collections import Counter
from collections.abc import Sequence

from jevd.clients.exploring.options import some_of
from jevd.clients.reports.outcomes import Outcome, counts_of, explanation
from jevd.protocol import events
from jevd.protocol.results import Looked, Offered

_MOST_FAILURES = 10
_MOST_WITHHELD = 5
_SAID_BY_THE_OPTIONS = "can tap: "


def screen(looked: Looked, before: Looked | None = None) -> str:
    """With `before`, a screen that has hardly changed is told by the difference."""
    lines, options = _lines(looked), _options(looked)
    listed = f"options: {' '.join(options.values())}"
    if before is None or (before.url, before.title) != (looked.url, looked.title):
        return "\n".join([*lines, listed])
    old_lines, old = _lines(before), _options(before)
    added, removed = Counter(lines) - Counter(old_lines), Counter(old_lines) - Counter(lines)
    # A control's new line stands for its old one, unless it has a namesake.
    subjects = Counter(map(_subject, lines))
    replaced = {subject for subject in map(_subject, added) if subjects[subject] == 1}
    changes = [*added.elements(), *(f"gone: {each}" for each in removed.elements() if _subject(each) not in replaced)]
    told = "\n".join(["the screen is as before, but for:", *changes]) if changes else "the screen is as before"
    new = [said for key, said in options.items() if old.get(key) != said]
    gone = [key for key in old if key not in options]
    moved = [f"{word}: {' '.join(keys)}" for word, keys in (("new", new), ("gone", gone)) if keys]
    whole = "\n".join(lines)
    is_reordered = not changes and lines != old_lines
    shortest = whole if is_reordered else min(whole, told, key=len)
    return f"{shortest}\n{min(listed, '; '.join(['options: as before', *moved]), key=len)}"


def _lines(looked: Looked) -> list[str]:
    lines = [line for line in looked.view.splitlines() if not line.startswith(_SAID_BY_THE_OPTIONS)]
    withheld = [f"{each.label} ({each.why})" for each in looked.left_out if "`" in each.why]  # by the user's rules
    return lines + [f"not allowed: {'; '.join(withheld[:_MOST_WITHHELD])}"] * bool(withheld)


def _subject(line: str) -> str:
    return found[0] if (found := re.match(r'\w+ "[^"]*"|text:', line)) else line


def _options(looked: Looked) -> dict[str, str]:
    """A key says what its option does. One that only a number tells from another has its names too."""
    keys = {each.option for each in looked.options}
    entries = {each.id: each.choices for each in looked.controls}

    def stem(option: Offered) -> str:
        return bare if (bare := re.sub(r"_\d+$", "", option.option)) in keys else option.option

    def note(option: Offered) -> str:
        if option.operation == "select" and option.text is None:
            return f"[{some_of(entries[option.control or ''])}]"
        if option.operation == "fill" and option.text is not None:
            return f"[types {option.text}]"
        names = re.findall(r'"([^"]*)"', option.sentence)
        return f"({', '.join(names)})" if alike[stem(option)] > 1 and names else ""

    alike = Counter(map(stem, looked.options))
    return {each.option: each.option + "!" * (each.tier == "submit") + note(each) for each in looked.options}


def verdict(seen: Sequence[events.Event]) -> str:
    finished = seen[-1]
    assert isinstance(finished, events.RunFinished)
    steps = "; ".join(each.sentence for each in seen if isinstance(each, events.StepActed)) or "no step"
    if finished.verdict == "passed":
        return f"passed: {steps}"
    if finished.reason == "no_checks":
        return f"unverified (no check was given): {steps}"
    return "\n".join([f"{finished.verdict} ({finished.reason})", *explanation(seen)])


def outcomes(ended: Sequence[Outcome]) -> str:
    lines = [", ".join(f"{count} {ending}" for ending, count in counts_of(ended).items())]
    notable = [each for each in ended if not each.is_good]
    notable += [each for each in ended if each.is_good and (each.healed or each.warnings or len(ended) == 1)]
    for each in notable[:_MOST_FAILURES]:
        detail = each.reason or each.how
        lines.append(f"{each.verdict}{f' ({detail})' if detail else ''}: {each.name}, {each.place}")
        lines += [f"  {line}" for line in (*each.message.splitlines(), *each.healed, *each.warnings)]
    if len(notable) > _MOST_FAILURES:
        lines.append(f"and {len(notable) - _MOST_FAILURES} more. Give `test` to see one.")
    return "\n".join(lines)
