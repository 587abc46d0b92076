from typing import NamedTuple


class Figure(NamedTuple):
    """A measurement. It has a target if it has a bound."""

    name: str
    value: float
    unit: str = ""
    least: float | None = None
    most: float | None = None

    @property
    def met(self):
        return (self.least is None or self.value >= self.least) and (
            self.most is None or self.value <= self.most
        )

    @property
    def target(self):
        bounds = (("at least", self.least), ("at most", self.most))
        return " and ".join(f"{words} {bound:,g}" for words, bound in bounds if bound is not None)


def report(figures):
    """Print each figure beside its target as it comes, and say whether all were met."""
    all_met = True
    for figure in figures:
        value = f"{figure.value:,}" if isinstance(figure.value, int) else f"{figure.value:,.1f}"
        verdict = figure.target and f"{'ok' if figure.met else 'MISSED':<7}{figure.target}"
        print(f"{figure.name:<66}{value:>9} {figure.unit:<4}{verdict}", flush=True)
        all_met &= figure.met
    return all_met
