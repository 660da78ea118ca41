"""The local decider on MiniWoB++: `python -m tests.bench.miniwob [TASK...] [--other | --rest] [--seeds N]`."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

from tests.fixtures.daemon import open_daemon
from tests.fixtures.miniwob import all_tasks, open_miniwob

TASKS = """
choose-list click-button-sequence click-checkboxes-large click-collapsible click-dialog click-link click-option
click-tab click-test click-test-transfer email-inbox email-inbox-forward email-inbox-noscroll email-inbox-star-reply
enter-password enter-text-dynamic focus-text form-sequence-2 login-user multi-layouts navigate-tree unicode-test
""".split()  # noqa: SIM905
# More tasks of picking and typing, chosen by their names.
OTHER_TASKS = """
choose-date-nodelay click-button click-checkboxes click-checkboxes-transfer click-collapsible-2
click-collapsible-nodelay click-dialog-2 click-menu click-menu-2 click-scroll-list click-tab-2 click-tab-2-easy
click-test-2 click-widget email-inbox-delete email-inbox-forward-nl email-inbox-important email-inbox-reply
enter-date enter-text enter-time focus-text-2 form-sequence form-sequence-3 login-user-popup multi-orderings
search-engine social-media use-autocomplete use-spinner
""".split()  # noqa: SIM905


def play(daemon, tasks, seeds):
    with open_miniwob() as site, daemon.sync() as jevd, ThreadPoolExecutor(3) as pool:
        return list(pool.map(lambda game: site.play(jevd, *game), [(task, seed) for task in tasks for seed in seeds]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--other", action="store_true", help="play the second list")
    parser.add_argument("--rest", action="store_true", help="play every task that is on neither list")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--first-seed", type=int, default=0)
    asked = parser.parse_args()
    rest = [task for task in all_tasks() if task not in TASKS + OTHER_TASKS]
    tasks = asked.tasks or (rest if asked.rest else OTHER_TASKS if asked.other else TASKS)
    with open_daemon() as daemon:
        episodes = play(daemon, tasks, range(asked.first_seed, asked.first_seed + asked.seeds))
    for task, group in groupby(episodes, key=lambda each: each.task):
        played = list(group)
        lost = [each for each in played if not each.solved]
        print(f"{task:28} {len(played) - len(lost)}/{len(played)}")
        for each in lost[:2]:
            print(f"    seed {each.seed}, reward {each.reward}: {each.goal}\n      {(each.advice or '')[:220]}")
    solved = sum(each.solved for each in episodes)
    wrong = sum(each.reward is not None and not each.solved for each in episodes)
    print(f"solved {solved} of {len(episodes)} ({solved / len(episodes):.0%}); {wrong} ended with a wrong answer")


if __name__ == "__main__":
    main()
