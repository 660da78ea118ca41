"""The report and its reliability plot, for a terminal."""

from collections.abc import Iterator

import click

from jevd.clients.calibration.reliability import Band, Report
from jevd.clients.terminal import printable

_PLOT_WIDTH = 31
KEY = "● share right   ├─┤ its 95% interval   ┊ mean confidence. A dot left of ┊ means that it was too sure."


def lines_of(report: Report) -> Iterator[str]:
    yield click.style(printable(report.title), bold=True)
    axis = f"{'0%':<{_PLOT_WIDTH // 2 - 1}}50%{'100%':>{_PLOT_WIDTH // 2 - 1}}"
    yield f"  {'tier':<7} {'confidence':<10} {'right':>9} {'rate':>5} {'interval':>8}  {axis}"
    for tier in report.tiers:
        for place, band in enumerate(tier.bands):
            yield (
                f"  {'' if place else tier.tier:<7} {f'{band.start:.1f}-{band.end:.1f}':<10}"
                f" {f'{band.right}/{band.count}':>9} {band.rate:>5.0%}"
                f" {f'{band.low * 100:.0f}-{band.high:.0%}':>8}  {_plot(band)}"
            )
    yield ""
    for tier in report.tiers:
        unlabelled = f" ({tier.unlabelled} more have no label)" if tier.unlabelled else ""
        yield f"  {tier.tier:<7} floor {tier.floor:.2f}; {tier.advice}{unlabelled}"
    if changes := [tier for tier in report.tiers if tier.suggested not in (None, tier.floor)]:
        yield "\n  To use these, put them in the daemon's settings:\n\n    [floors]"
        yield from (f"    {tier.tier} = {tier.suggested:.2f}" for tier in changes)


def _plot(band: Band) -> str:
    def column(share: float) -> int:
        return round(min(1, max(0, share)) * (_PLOT_WIDTH - 1))

    cells = [click.style("·", dim=True)] * _PLOT_WIDTH
    low, high = column(band.low), column(band.high)
    cells[low : high + 1] = "─" * (high + 1 - low)
    cells[low], cells[high], cells[column(band.confidence)] = "├", "┤", "┊"
    cells[column(band.rate)] = click.style("●", fg="red" if band.high < band.confidence - 0.05 else "green")
    return "".join(cells)
