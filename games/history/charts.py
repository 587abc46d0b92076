"""Line charts, as numbers for games/history/chart.html to draw."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

WIDTH, HEIGHT = 1000, 100
MAX_GAPS = 4
PIN_WIDTH, PIN_HEIGHT = 7, 17  # as percentages of a phone's chart


class Line(NamedTuple):
    name: str
    points: str


class Pin(NamedTuple):
    """A numbered point, in percentages from the left and the top. Number 0 is drawn as a star."""

    number: int
    x: int
    y: int


class Chart(NamedTuple):
    title: str
    lines: list[Line]
    scale: list[int]  # the values of the level lines, from the top
    pins: Sequence[Pin] = ()


def chart(
    title: str,
    xs: Sequence[int],
    series: Sequence[tuple[str, Sequence[float]]],
    scale: list[int] | None = None,
) -> Chart:
    """Each named series has one value for each of `xs`, which ascend."""
    scale = scale or _scale(
        min(min(values) for _, values in series), max(max(values) for _, values in series)
    )
    across, down = WIDTH / (xs[-1] - xs[0] or 1), HEIGHT / (scale[0] - scale[-1])
    lines = []
    for name, values in series:
        points = [((x - xs[0]) * across, (scale[0] - y) * down) for x, y in zip(xs, values, strict=True)]
        if len(points) == 1:
            points.append((WIDTH, points[0][1]))
        lines.append(Line(name, " ".join(f"{x:.0f},{y:.1f}" for x, y in points)))
    return Chart(title, lines, scale)


def clear_of(others: Sequence[Pin], pin: Pin) -> Pin:
    """The pin, moved up or down no further than it must be in order to be read."""
    near = [other.y for other in others if abs(other.x - pin.x) < PIN_WIDTH]
    places = [pin.y, *(taken + step for taken in near for step in (-PIN_HEIGHT, PIN_HEIGHT))]
    free = (y for y in places if 0 <= y <= 100 and all(abs(y - taken) >= PIN_HEIGHT for taken in near))
    return pin._replace(y=min(free, key=lambda y: abs(y - pin.y), default=pin.y))


def thinned[T](items: Sequence[T], most: int) -> list[T]:
    """At most `most` of them, evenly spread, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(index * (len(items) - 1) / (most - 1))] for index in range(most)]


def _scale(low: float, high: float) -> list[int]:
    least_gap = max(1, (high - low) / MAX_GAPS)
    power = 10 ** floor(log10(least_gap))
    gap = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least_gap)
    bottom = floor(low / gap)
    return [level * gap for level in range(max(ceil(high / gap), bottom + 1), bottom - 1, -1)]
