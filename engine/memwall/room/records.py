"""A plan for one gauge. A gauge is named by its layer, or by the path of the file that a host loads."""

from typing import NamedTuple

from memwall.promotion.plans import Plan as Promotion


class Share(NamedTuple):
    """A folder, a file or a section, and how much of the gauge it takes."""

    name: str
    size: int
    parts: tuple["Share", ...] = ()


class Step(NamedTuple):
    """One way to make room. Each stands alone: `after` is the gauge's fill once this step, and no other, is taken."""

    action: str  # promote, trim, fit, archive, kind, ignore, capacity or edit
    after: float | None  # None for `edit`, where the person decides
    paths: tuple[str, ...] = ()  # the memories that it concerns
    target: str = ""  # the folder, the cold file, or the file to edit
    number: int = 0  # the new capacity, or the line to edit
    rules: tuple[Promotion, ...] = ()
    last_cut: int = 0  # the host leaves out the lines from `number` to this one, if any


class RoomPlan(NamedTuple):
    gauge: str
    size: int
    limit: int
    unit: str  # tokens for a layer; characters, lines or bytes for a file
    level: str
    excess: int  # what it has to lose to turn green
    shares: tuple[Share, ...]  # the largest first
    steps: tuple[Step, ...]  # the gentlest first; none while the gauge is green
    host: str = ""

    @property
    def fill(self) -> float:
        return self.size / self.limit
