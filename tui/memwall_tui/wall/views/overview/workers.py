"""What the background workers are doing."""

from rich.cells import cell_len

from memwall.api.health import IndexState
from memwall.api.snapshot import Snapshot
from memwall_tui.wall import concerns, labels
from memwall_tui.wall.events import CLOSEOUT_STEPS
from memwall_tui.wall.language import Phrase, tr
from memwall_tui.wall.look.lines import Line, clip_line, fit, width_of
from memwall_tui.wall.look.meters import bar
from memwall_tui.wall.widgets.drawing import Panel

SPINNERS = {"braille": "⠋⠙⠸⠴⠦⠇", "blocks": "▁▃▅▇▅▃", "ascii": "-\\|/"}
PREPARING = {
    "reading": Phrase("reading notes…"),
    "downloading": Phrase("fetching the model…"),
    "converting": Phrase("preparing the model…"),
    "loading": Phrase("loading the model…"),
}


class WorkersPanel(Panel):
    _frame = 0
    _spinning = False

    def on_mount(self) -> None:
        self.entitle(tr("Workers"))

    def tick(self, frame: int) -> None:
        if self._spinning:
            self._frame = frame
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        snapshot, self._spinning = self.wall.snapshot, False
        if not snapshot:
            return []
        names = [tr("embed"), tr("closeout"), tr("audit"), tr("agents"), "git"]
        label, lights = max(map(cell_len, names)) + 1, self.wall.pool.health(snapshot).lights
        rows = [
            self._embedding(self.wall.pool.index.state, lights["index"], width - label),
            self._closeout(snapshot),
            self._audit(lights["audit"]),
            self._agents(snapshot, lights["agents"], width - label),
            self._git(lights["git"]),
        ]
        lines = [clip_line([(fit(name, label), "muted"), *row], width) for name, row in zip(names, rows, strict=True)]
        return [part for line in lines for part in ([line, []] if height >= 2 * len(lines) - 1 else [line])]

    def _embedding(self, state: IndexState | None, level: str, width: int) -> Line:
        if state is None:
            return self._busy(tr("starting…"))
        progress = state.progress
        if progress.step in PREPARING:
            return self._busy(PREPARING[progress.step]())
        if level in ("alert", "off"):
            return _lit(level, tr("failed") if level == "alert" else tr("keywords only"))
        if progress.step == "idle" or not progress.passages:
            return _lit("ok", tr("{n:,} passage", "{n:,} passages", n=progress.passages))
        share, paused = progress.embedded / progress.passages, progress.step == "paused"
        left = tr("paused") if paused else labels.span(progress.seconds_left) if progress.seconds_left else ""
        figures = [(f" {int(share * 100)}%", "bold"), (f" {left}".rstrip(), "warning" if paused else "muted")]
        return [*bar(share, max(2, width - width_of(figures)), "warning" if paused else "accent"), *figures]

    def _closeout(self, snapshot: Snapshot) -> Line:
        if step := self.wall.pool.closeout.step:
            done = list(CLOSEOUT_STEPS).index(step)
            spinner, to_come = self._busy("")[0], "·" * (len(CLOSEOUT_STEPS) - done - 1)
            return [("✓" * done, "ok"), spinner, (to_come, "faint"), (f" {CLOSEOUT_STEPS[step]()}", "")]
        if snapshot.closeout is None:
            return _lit("off", tr("none yet"))
        ago = labels.ago(snapshot.clock - snapshot.closeout.time)
        return _lit("alert", f"{tr('failed')}, {ago}") if snapshot.closeout.data.get("failed") else _lit("ok", ago)

    def _audit(self, level: str) -> Line:
        worker = self.wall.pool.audit
        if worker.problem:
            return _lit("alert", tr("failed"))
        if worker.result is None:
            return self._busy(tr("running…"))
        return _lit(level, tr("{n} open", n=len(worker.result)) if worker.result else tr("nothing found"))

    def _agents(self, snapshot: Snapshot, level: str, width: int) -> Line:
        if (event := snapshot.agent) is None:
            return _lit(level, tr("none yet"))
        ago, span = (word(snapshot.clock - event.time) for word in (labels.ago, labels.span))
        return [*_lit(level, event.actor), (f" {ago if cell_len(event.actor + ago) + 3 <= width else span}", "muted")]

    def _git(self, level: str) -> Line:
        git = self.wall.pool.git.result
        if git is None:
            return self._busy(tr("running…"))
        if not git.tracked or git.error:
            return _lit(level, tr("blocked") if git.error else tr("no git"))
        if git.waiting:
            return _lit(level, tr("{n:,} to commit", n=git.waiting))
        return _lit(level, tr("{n:,} ignored", n=git.ignored) if git.ignored else tr("all committed"))

    def _busy(self, text: str) -> Line:
        self._spinning, frames = True, SPINNERS[self.wall.glyphs]
        return [(frames[self._frame % len(frames)] if self.wall.animated else "▸", "accent"), (f" {text}", "muted")]


def _lit(level: str, text: str) -> Line:
    return [concerns.level_mark(level), (f" {text}", "muted" if level == "off" else "")]
