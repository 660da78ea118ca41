"""How long a goal of the largest size takes to read: `python -m tests.bench.parsing`."""

import random
import time

from jevd.daemon.language.languages import languages
from jevd.daemon.language.parse import parse

LARGEST = 10_000
REPEATED = (
    "click Save, ",
    "点击保存，",
    "a, ",
    '"a", ',
    "a in b of ",
    "的",
    "Return it because it is late and I am sad. ",
)


def largest_goals():
    """The examples of all patterns in a seeded order, and one wording many times over."""
    for name, joints in (("en", (". ", ", ")), ("zh", ("。", "，"))):
        examples = [each.example for kind in ("step", "statement") for each in languages()[name].patterns[kind]]
        for joint in joints:
            yield (
                f"{name} examples, joined by {joint!r}",
                joint.join(random.Random(1).choices(examples, k=3000))[:LARGEST],
            )
    yield from ((f"{each!r} repeated", (each * LARGEST)[:LARGEST]) for each in REPEATED)


def main():
    for name, goal in largest_goals():
        start = time.process_time()
        try:
            outcome = f"{len(parse(goal).clauses)} clauses"
        except ValueError:
            outcome = "refused"
        print(f"{time.process_time() - start:5.2f} s  {outcome:13} {name}")


if __name__ == "__main__":
    main()
