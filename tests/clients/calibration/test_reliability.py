import click
import pytest

from jevd.clients.calibration.labels import Labelled
from jevd.clients.calibration.reliability import reports, wilson
from jevd.clients.calibration.text import lines_of


def decisions(*groups, tier="tap", floor=0.35, model="v1"):
    """Each group is (confidence, right, wrong)."""
    return [
        Labelled("r/1", "jev", model, tier, confidence, floor, "tap_x", "", right=place < right)
        for confidence, right, wrong in groups
        for place in range(right + wrong)
    ]


def test_the_interval_is_wilsons():
    assert wilson(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_each_model_version_has_its_own_bands():
    first, second = reports([*decisions((0.6, 3, 1), (1, 2, 0)), *decisions((0.1, 0, 1), model="v2")])
    assert [(band.start, band.right, band.count) for band in first.tiers[0].bands] == [(0.6, 3, 4), (0.8, 2, 2)]
    assert (second.model, second.tiers[0].bands[0].rate) == ("v2", 0)


@pytest.mark.parametrize(
    ("found", "suggested", "words"),
    [
        (decisions((0.9, 29, 0)), None, "too little data: 29"),
        (decisions((0.9, 72, 0), tier="submit", floor=0.7), None, "takes 73"),
        (decisions((0.9, 73, 0), tier="submit", floor=0.7), 0.7, "keep 0.70"),
        (decisions((0.4, 10, 10), (0.62, 30, 1), (0.9, 900, 0)), 0.6, "raise it to 0.60"),
        (decisions((0.2, 25, 1), (0.9, 100, 0)), 0.2, "lower it to 0.20"),
        (decisions((0.2, 3, 0), (0.9, 100, 0)), 0.35, "keep 0.35"),
        (decisions((0.9, 60, 40)), None, "no floor is shown to reach 80%"),
    ],
    ids=["few", "few submits", "enough submits", "bad low band", "good low band", "thin low band", "bad throughout"],
)
def test_a_floor_is_suggested_only_on_evidence(found, suggested, words):
    (tier,) = reports(found)[0].tiers
    assert tier.suggested == suggested and words in tier.advice


def test_the_terminal_plot_puts_an_overconfident_band_left_of_its_mark():
    (report,) = reports(decisions((0.9, 50, 50), model="v1\x1b[2J"))
    title, _, row, *_ = map(click.unstyle, lines_of(report))
    assert row.endswith("············├──●──┤········┊···") and "50/100" in row
    assert title == "jev (v1\\x1b[2J)"
