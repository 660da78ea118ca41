import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jevd.daemon.core.decision import Decision, choice_confidence
from jevd.daemon.core.gate import DEFAULT_FLOORS, gate
from jevd.protocol.requests import Floors

TIERS = ["scroll", "fill", "tap", "submit", "finish"]
chances = st.floats(0, 1)


def decision(confidence, option="tap_it", **fields):
    return Decision(option, "test", confidence, **fields)


@pytest.mark.parametrize(
    ("tier", "floor", "below"),
    [
        ("scroll", 0.20, "referee"),
        ("fill", 0.30, "referee"),
        ("tap", 0.35, "referee"),
        ("submit", 0.70, "below_floor"),
        ("finish", 0.60, "below_floor"),
    ],
)
def test_the_floors_of_the_design(tier, floor, below):
    assert gate(decision(floor), tier, Floors()).ruling == "act"
    assert gate(decision(floor - 0.01), tier, Floors()).ruling == below


@pytest.mark.parametrize(
    ("done", "ruling"), [(0.85, "act"), (0.84, "not_done"), (None, "not_done"), (math.nan, "not_done")]
)
def test_finish_also_needs_done(done, ruling):
    assert gate(decision(1, "finish", done=done), "finish", Floors()).ruling == ruling


def test_a_floor_of_zero_is_a_floor():
    assert gate(decision(0), "submit", Floors(submit=0)).ruling == "act"


@given(st.sampled_from(TIERS), chances | st.just(math.nan), st.none() | chances, chances)
def test_nothing_acts_below_its_floor_and_an_opinion_never_lowers_a_tier(tier, confidence, commits, submit_floor):
    gated = gate(decision(confidence, commits=commits), tier, Floors(submit=submit_floor))
    assert gated.tier in (tier, "submit") and (tier != "finish" or gated.tier == "finish")
    assert gated.floor == (submit_floor if gated.tier == "submit" else getattr(DEFAULT_FLOORS, gated.tier))
    assert (gated.ruling == "act") == (confidence >= gated.floor)
    assert gated.ruling != "referee" or gated.tier in ("scroll", "fill", "tap")


@given(chances, st.none() | chances | st.just(math.nan), st.none() | chances, chances, chances)
def test_a_finish_needs_both_of_its_floors(confidence, done, commits, finish_floor, done_floor):
    picked = decision(confidence, "finish", done=done, commits=commits)
    ruling = gate(picked, "finish", Floors(finish=finish_floor, done=done_floor)).ruling
    assert (ruling == "act") == (confidence >= finish_floor and (done or 0) >= done_floor)
    assert ruling != "referee"


def test_a_step_that_the_model_says_commits_is_held_to_the_submit_floor():
    gated = gate(decision(0.5, commits=0.6), "tap", Floors())
    assert (gated.tier, gated.ruling) == ("submit", "below_floor")


@pytest.mark.parametrize(
    ("commits", "tier"), [(0, "tap"), (0.19, "tap"), (0.2, "submit"), (None, "submit"), (math.nan, "submit")]
)
def test_an_unknown_button_is_a_tap_only_on_a_clear_opinion(commits, tier):
    gated = gate(decision(0.3, commits=commits), "submit", Floors(), is_unknown=True)
    assert (gated.tier, gated.ruling) == (tier, "referee" if tier == "tap" else "below_floor")


@pytest.mark.parametrize(("top", "options", "confidence"), [(0.7, 4, 0.6), (0.5, 2, 0), (1, 9, 1), (0.3, 1, 1)])
def test_confidence_is_the_top_probability_over_a_guess(top, options, confidence):
    assert choice_confidence(top, options) == pytest.approx(confidence)
