"""The moments of a conversation, and why a memory was not given, in words."""

from memwall_tui.wall.language import Phrase

MOMENTS = {
    "session-start": (Phrase("start", context="moment"), "core"),
    "prompt": (Phrase("prompt", context="moment"), "accent"),
    "failure": (Phrase("failure", context="moment"), "warning"),
    "before": (Phrase("before", context="moment"), "ok"),
}
"""Each one's name and role."""
GIVEN_AT = {
    "session-start": Phrase("It was in the brief, which warms nothing."),
    "prompt": Phrase("It bore on what the user wrote."),
    "failure": Phrase("It has met the error that a command failed with."),
    "before": Phrase("It names a file that was about to change, or its `when` matched the act."),
}
WHY_NOT = {
    "weak": (Phrase("weak match"), Phrase("It matched, but not clearly enough to be handed over unasked.")),
    "outranked": (Phrase("outranked"), Phrase("Others matched better, and one moment hands over only the best few.")),
    "project": (Phrase("other project"), Phrase("It belongs to another project than the one the agent was in.")),
    "had": (Phrase("had it already"), Phrase("The conversation had been given it already.")),
    "loaded": (Phrase("host loads it"), Phrase("The agent has it already, from a file that its host loads.")),
    "budget": (Phrase("over budget"), Phrase("It would have passed `budget`, under [recall] in the vault's config.")),
    "room": (Phrase("no room"), Phrase("It did not fit in what the host accepts from a hook.")),
}
"""In short, and as a sentence."""
RECALLS = Phrase("{n:,} recall", "{n:,} recalls")
NONE_YET = Phrase("None yet. Run `memwall connect claude` (or codex, openclaw).")
NONE_THEN = Phrase("None is on record by then.")


def moment(name: str) -> tuple[str, str]:
    phrase, role = MOMENTS.get(name, (None, "muted"))
    return phrase() if phrase else name, role


def why_not(why: str) -> tuple[str, str]:
    short, sentence = WHY_NOT.get(why, (None, None))
    return (short(), sentence()) if short and sentence else (why, why)
