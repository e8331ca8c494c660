"""The wall's "Conversations" panel."""

from memwall.api.snapshot import Snapshot
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, clip_line, paragraphs
from memwall_tui.wall.views.conversations import lines, wording
from memwall_tui.wall.widgets.drawing import Panel


class ConversationsPanel(Panel):
    def show(self, snapshot: Snapshot) -> None:
        found = self.wall.pool.conversations.result
        self.entitle(tr("Conversations"))
        if found and self.is_new(found[0].time):
            self.set_timer(lines.FRESH_SECONDS, self.redraw)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        found, snapshot = self.wall.pool.conversations.result, self.wall.snapshot
        if found and snapshot:
            return lines.at_a_glance(found[:height], snapshot, width)
        hint = wording.NONE_THEN if snapshot and snapshot.days_away < 0 else wording.NONE_YET
        return paragraphs(hint(), width, "muted") if height > 1 else [clip_line([(hint(), "muted")], width)]
