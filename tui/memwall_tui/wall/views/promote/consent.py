"""The question of whether cases may be sent to a language model that is on the machine."""

from memwall.api.drafters import ROOM, Drafter
from memwall_tui.wall.keys import key
from memwall_tui.wall.language import tr
from memwall_tui.wall.look.lines import Line, paragraphs
from memwall_tui.wall.widgets.dialogs import Prompt


class DrafterQuestion(Prompt[tuple[Drafter | None]]):
    """It answers with the drafter, or None for a no, in a tuple. It opens by itself, so Enter is no yes."""

    BINDINGS = [
        key("y", "decide(True)", "yes", id="send_cases"),
        key("n", "decide(False)", "no", id="no"),
        key("tab", "another", "another program", id="another_drafter"),
        key("escape", "cancel", "not now", id="back"),
    ]

    def __init__(self, found: list[Drafter]) -> None:
        self._found = list(found)
        super().__init__(tr("Let a language model write the rules?"), self._text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "another" or len(self._found) > 1

    def action_another(self) -> None:
        self._found.append(self._found.pop(0))
        self.pager.replace(self._text)
        self.fit_text()

    def action_decide(self, agreed: bool) -> None:
        self.action_answer((self._found[0] if agreed else None,))

    def _text(self, width: int) -> list[Line]:
        drafter, others = self._found[0], ", ".join(each.name for each in self._found[1:])
        terms = [
            tr("It gets up to {n:,} tokens of a group, and writes one sentence and a short checklist.", n=ROOM),
            tr("Private cases are never sent."),
        ]
        if drafter.ahead:
            terms.append(tr("So that you need not wait, it drafts up to {n} rules a day ahead.", n=drafter.ahead))
        footnotes = [tr("Also on this machine: {names}.", names=others)] if others else []
        footnotes.append(tr("Your answer is kept as `drafter` in your own config."))
        return [
            *paragraphs(tr("Send cases to {name}?", name=drafter.name), width, "bold"),
            *paragraphs(_destination(drafter), width, "warning" if drafter.maker or drafter.server else "ok"),
            [],
            *paragraphs("\n".join(terms), width),
            [],
            *paragraphs("\n".join(footnotes), width, "muted"),
        ]


def _destination(drafter: Drafter) -> str:
    if drafter.maker:
        return tr("They go to {maker}, or the provider that you set it up with, on your quota.", maker=drafter.maker)
    if drafter.server:
        return tr("They go to the Ollama server at {server}.", server=drafter.server)
    return tr("They stay on this machine.")
