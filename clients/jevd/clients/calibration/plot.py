"""The reliability plot as a picture: one panel for each tier, one row of panels for each decider."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from jevd.clients.calibration.reliability import Report, TierReport
from jevd.clients.terminal import printable

_SCALE = 2  # It is drawn large and shrunk, as Pillow's lines have no anti-aliasing.
_SIDE, _LEFT, _TOP, _WIDTH, _HEIGHT, _FOOT = 220, 56, 72, 296, 350, 34
_INK, _FAINT, _GRID, _BLUE, _RED, _GREEN = "#111827", "#6b7280", "#e5e7eb", "#1d4ed8", "#dc2626", "#15803d"
_KEY = "Dots: share right, with its 95% interval and count. Diagonal: right as often as it is sure."


class _Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width * _SCALE, height * _SCALE), "white")
        self._draw = ImageDraw.Draw(self.image)

    def line(self, start: tuple[float, float], end: tuple[float, float], colour: str, width: float = 1) -> None:
        self._draw.line([each * _SCALE for each in (*start, *end)], colour, round(width * _SCALE))

    def dot(self, x: float, y: float, colour: str) -> None:
        self._draw.circle((x * _SCALE, y * _SCALE), 4 * _SCALE, colour)

    def text(self, x: float, y: float, text: str, anchor: str, colour: str = _FAINT, size: int = 11) -> None:
        self._draw.text((x * _SCALE, y * _SCALE), text, colour, ImageFont.load_default(size * _SCALE), anchor)


def reliability_plot(reports: Sequence[Report]) -> Image.Image:
    columns = max(2, *(len(report.tiers) for report in reports))
    canvas = _Canvas(columns * _WIDTH, len(reports) * _HEIGHT + _FOOT)
    for row, report in enumerate(reports):
        canvas.text(16, row * _HEIGHT + 14, printable(report.title), "lt", _INK, 16)
        for column, tier in enumerate(report.tiers):
            _panel(canvas, column * _WIDTH + _LEFT, row * _HEIGHT + _TOP, tier)
    canvas.text(16, len(reports) * _HEIGHT + 10, _KEY, "lt")
    return canvas.image.reduce(_SCALE)


def _panel(canvas: _Canvas, left: int, top: int, tier: TierReport) -> None:
    def at(confidence: float, rate: float) -> tuple[float, float]:
        return left + confidence * _SIDE, top + (1 - rate) * _SIDE

    bottom = top + _SIDE
    for tick in (0, 0.2, 0.4, 0.6, 0.8, 1):
        canvas.line(at(tick, 0), at(tick, 1), _GRID)
        canvas.line(at(0, tick), at(1, tick), _GRID)
        canvas.text(at(tick, 0)[0], bottom + 6, f"{tick:g}", "mt")
        canvas.text(left - 6, at(0, tick)[1], f"{tick:.0%}", "rm")
    canvas.line(at(0, 0), at(1, 1), _FAINT)
    canvas.text(left + _SIDE / 2, bottom + 24, "confidence", "mt")
    canvas.text(left, top - 22, tier.tier, "ls", _INK, 14)

    canvas.line(at(tier.floor, 0), at(tier.floor, 1), _RED)
    canvas.text(left + 60, top - 22, f"floor {tier.floor:.2f}", "ls", _RED)
    if tier.suggested is not None:
        canvas.text(left + _SIDE, top - 22, f"suggested {tier.suggested:.2f}", "rs", _GREEN)
        if tier.suggested != tier.floor:
            canvas.line(at(tier.suggested, 0), at(tier.suggested, 1), _GREEN)
    for band in tier.bands:
        canvas.line(at(band.confidence, band.low), at(band.confidence, band.high), _BLUE, 1.5)
        canvas.dot(*at(band.confidence, band.rate), _BLUE)
        canvas.text(at(band.confidence, 0)[0], at(0, band.high)[1] - 6, str(band.count), "ms", _BLUE)
