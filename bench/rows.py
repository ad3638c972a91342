"""One line of the benchmark's table."""

from dataclasses import dataclass

IMPORT = "one import"


@dataclass(frozen=True)
class Row:
    what: str
    ours: float
    beside: str
    theirs: float
    goal: float | None = None  # the most that ours may be, as a share of theirs
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        goal = "" if self.goal is None else f"{self.goal:.3g}"
        goal += " **missed**" * (self.goal is not None and ratio > self.goal)
        ours, theirs = (f"{value:.3g} {self.unit}" for value in (self.ours, self.theirs))
        return f"| {self.what} | {ours} | {self.beside} | {theirs} | {ratio:.2f} | {goal} |"
