"""The four lights, and the concern behind each that is not green."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from memwall.api.memory import Memory
from memwall.api.snapshot import Snapshot
from memwall.insight import health as judging
from memwall.insight.health import LIGHTS, Concern, GitState, Health, IndexState
from memwall.text.dates import DAY

if TYPE_CHECKING:
    from memwall.audit.finding import Finding

__all__ = ["LIGHTS", "Concern", "GitState", "Health", "IndexState"]


def git_state(memory: Memory) -> GitState:
    return judging.git_state(memory.catalog)


def health(
    snapshot: Snapshot, index: IndexState | None, git: GitState | None, findings: "Sequence[Finding] | None"
) -> Health:
    """None stands for a part that has not reported yet. It reads nothing, so it may be called for every frame."""
    now = snapshot.now - max(snapshot.days_away, 0) * DAY  # agents cannot be blamed for the future
    return judging.health(
        snapshot.status, now, index=index, git=git, agent=snapshot.agent, closeout=snapshot.closeout, findings=findings
    )
