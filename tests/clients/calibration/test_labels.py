import pytest

from jevd.clients.calibration import corrections
from jevd.clients.calibration.labels import Labeller
from jevd.clients.errors import BadSetup
from jevd.protocol import events
from jevd.protocol.checks import Check


class Journal:
    """Writes a run's events as the step loop does."""

    def __init__(self):
        self.labeller, self.run, self.step = Labeller(), "r_1", 0

    def see(self, kind, **fields):
        self.labeller.see(kind(run=self.run, **fields))

    def decide(self, option, tier="tap", by="jev"):
        fields = {"confidence": 0.5, "floor": 0.35, "top": [], "options": 5, "ms": 1}
        self.see(events.StepDecided, step=self.step, option=option, by=by, tier=tier, **fields)

    def take(self, option, tier="tap", view=None, changed=True, acts=True, instead=None, referee=None, control=None):
        self.step += 1
        seen = {"url": None, "title": "", "controls": 1, "options": 5, "left_out": 0}
        self.see(events.StepObserved, step=self.step, view=view or str(self.step), changed=changed, **seen)
        self.decide(option, tier)
        if instead:
            self.decide(instead, by="user")
        if referee:
            fields = {"instead_of": option, "tier": tier, "accepted": True, "ms": 1}
            self.see(events.StepRefereed, step=self.step, option=referee, **fields)
        if acts and option != "finish":
            operation = option.partition("_")[0]
            fields = {"operation": operation, "tier": tier, "sentence": "", "control": control}
            self.see(events.StepActed, step=self.step, option=option, **fields)

    def finish_goal(self, holds=None, proves=True, **step):
        self.take("finish", "finish", **step)
        if holds is not None:
            check = {"check": Check(text="Saved"), "expected": 1, "actual": 1}
            self.see(events.CheckEvaluated, goal=1, holds=holds, proves=holds and proves, **check)
        self.see(events.GoalFinished, goal=1, steps=self.step)

    def labels(self, verdict="passed"):
        self.see(events.RunFinished, verdict=verdict)
        return [each.right for each in self.labeller.decisions]


@pytest.fixture
def journal():
    return Journal()


def test_checks_that_prove_a_goal_also_cover_the_unchecked_goal_before_it(journal):
    journal.take("tap_sign_in")
    journal.finish_goal()
    journal.take("tap_save", "submit")
    journal.finish_goal(holds=True)
    assert journal.labels() == [True] * 4


@pytest.mark.parametrize("checks", [{}, {"holds": True, "proves": False}])
def test_without_proof_nothing_is_labelled(journal, checks):
    journal.take("tap_save", "submit")
    journal.finish_goal(**checks)
    assert journal.labels("unverified") == [None, None]


def test_a_failed_check_counts_against_the_last_submit_and_the_finish(journal):
    journal.take("tap_orders")
    journal.take("tap_save", "submit")
    journal.finish_goal(holds=False)
    assert journal.labels("failed") == [None, False, False]


@pytest.mark.parametrize(("holds", "labels"), [(True, [True, None, None]), (False, [False])])
def test_a_check_within_a_goal_judges_only_the_steps_before_it(journal, holds, labels):
    journal.take("tap_orders")
    check = {"check": Check(text="Orders"), "expected": 1, "actual": 1, "said": "I should see Orders", "step": 2}
    journal.see(events.CheckEvaluated, goal=1, holds=holds, proves=holds, **check)
    if holds:
        journal.take("tap_help")
        journal.finish_goal()
    assert journal.labels("unverified" if holds else "failed") == labels


def test_backtracking_is_wrong_even_in_a_run_that_passes(journal):
    journal.take("tap_help", view="home")
    journal.take("tap_close", view="help")
    journal.take("tap_logo", view="home")
    journal.take("fill_name", "fill", changed=False, control="7")
    journal.take("fill_name", "fill", control="7")
    journal.take("tap_terms")
    journal.take("back")
    journal.finish_goal(holds=True)
    assert journal.labels() == [False, True, False, False, True, False, True, True]


def test_the_user_and_the_referee_judge_what_they_take_over(journal):
    journal.take("tap_a", instead="tap_b")
    journal.take("tap_c", referee="tap_d")
    journal.take("tap_e", referee="tap_e")
    journal.finish_goal(holds=True)
    assert journal.labels() == [False, False, True, True]


@pytest.mark.parametrize(("chosen", "right"), [("tap_save", True), ("tap_cancel", False)])
def test_continuing_a_stopped_run_labels_the_step_that_it_stopped_at(journal, chosen, right):
    journal.take("tap_save", "submit", acts=False)
    assert journal.labels("stopped") == [None]
    journal.run = "r_2"
    journal.see(events.RunQueued, target="shop", goals=[], decider="jev", parent="r_1")
    journal.take("tap_save", "submit", instead=chosen)
    assert journal.labels() == [right]


def test_corrections_are_kept_and_can_be_taken_back(journal, tmp_path):
    journal.take("tap_save", "submit")
    journal.finish_goal(holds=False)
    corrections.correct(tmp_path, {"r_1/1": "right", "r_1/2": "ignore", "r_9/1": "wrong"})
    corrections.correct(tmp_path, {"r_9/1": None})
    kept = corrections.read_corrections(tmp_path)
    corrections.apply(kept, journal.labeller.decisions)
    assert (list(kept), journal.labels("failed")) == (["r_1/1", "r_1/2"], [True, None])


@pytest.mark.parametrize(("text", "words"), [('{"version": 2, "labels": []}', "newer jevd"), ("{", "cannot be read")])
def test_a_file_that_cannot_be_read_is_not_overwritten(tmp_path, text, words):
    (tmp_path / "labels.json").write_text(text)
    with pytest.raises(BadSetup, match=words):
        corrections.correct(tmp_path, {"r_1/1": "right"})
    assert (tmp_path / "labels.json").read_text() == text
