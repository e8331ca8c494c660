"""What each kind of finding and each fix is called, and the sentence that a finding's facts fill in."""

from memwall_tui.wall.language import Phrase

DONE = {
    "accept": Phrase("Accepted {what}."),
    "snooze": Phrase("Snoozed {what}."),
    "dismiss": Phrase("Dismissed {what}."),
}

KINDS = {
    "secret": Phrase("secret"),
    "sync_conflict": Phrase("sync conflict"),
    "proposal": Phrase("proposal"),
    "file_cut": Phrase("cut short"),
    "written_back": Phrase("written back"),
    "outdated_rule": Phrase("outdated rule"),
    "lost_rule": Phrase("rule gone"),
    "layer_full": Phrase("layer full"),
    "stale_figure": Phrase("figures differ"),
    "repeated_loop": Phrase("listed again"),
    "finished": Phrase("finished", context="finding"),
    "contradiction": Phrase("contradiction"),
    "source_changed": Phrase("source changed"),
    "promotable": Phrase("to promote"),
    "duplicate": Phrase("duplicate"),
    "frontmatter": Phrase("frontmatter"),
    "unreadable": Phrase("unreadable"),
    "cooling_core": Phrase("cooling core"),
    "open_loop": Phrase("open loop"),
    "review_due": Phrase("review due"),
    "unpushed": Phrase("unpushed"),
    "woken": Phrase("woke again"),
    "fits_rule": Phrase("fits a rule"),
    "skill_candidate": Phrase("skill", context="finding"),
    "oversized": Phrase("oversized"),
    "crowded": Phrase("too many entries"),
    "broken_link": Phrase("broken link"),
    "encoding": Phrase("old encoding"),
    "bad_value": Phrase("odd field"),
}
SENTENCES = {
    "lost_rule": Phrase("The rule that stood for these archived cases is gone, so the brief has neither."),
    "written_back": Phrase("Entries that were trimmed have been written back into this file, so each counts twice."),
    "outdated_rule": Phrase("This rule was made from a case that has since been superseded. Edit it, or dismiss this."),
    "woken": Phrase("This was trimmed from {source}, and has been used since."),
    "secret": Phrase("This note holds a secret. Until that is gone it is masked, kept from agents and not committed."),
    "sync_conflict": Phrase("A sync or a merge left two versions. Move over what matters, then remove the rest."),
    "layer_full": Phrase(
        "{fill:.0%} full: {tokens:,} of {capacity:,} tokens. Past 100%, the layer's coldest notes leave the brief."
    ),
    "contradiction": Phrase("These two seem to contradict each other, and an agent may be given either."),
    "source_changed": Phrase("This copy has been edited here, and {source} has since changed or dropped it."),
    "stale_figure": Phrase("These give different figures for one thing, and an agent may be given an old one."),
    "repeated_loop": Phrase("This to-do is listed {times} times."),
    "finished": Phrase("This is said to be over, and agents are still given it."),
    "promotable": Phrase("These {cases} cases share a subject. One rule in their place would free {tokens:,} tokens."),
    "duplicate": Phrase("These two say the same, or nearly: {overlap:.0%} of their words are shared."),
    "frontmatter": Phrase("The frontmatter cannot be read whole, so memwall will not edit this note."),
    "unreadable": Phrase("This file, or part of it, cannot be read, so search cannot find what it says."),
    "cooling_core": Phrase("This core memory has not been used for {days:,} days, and its heat is down to {heat:.2f}."),
    "open_loop": Phrase(
        "{n:,} item has been open for {days:,} days or more.", "{n:,} items have been open for {days:,} days or more."
    ),
    "review_due": Phrase("Last checked {days:,} days ago, and due for review after {after:,}. Is it still true?"),
    "unpushed": Phrase(
        "Commits from up to {days:,} days ago are on this machine only. memwall never pushes: run git push."
    ),
    "fits_rule": Phrase("Later cases are on this rule's subject."),
    "skill_candidate": Phrase("Used on {days:,} days. As the skill {name}, agents would load it by themselves."),
    "oversized": Phrase("This note takes {tokens:,} tokens, and can only fade as a whole."),
    "crowded": Phrase("This file has too many entries, so it is read as one note. Move some to another file."),
    "broken_link": Phrase("These links lead nowhere."),
    "encoding": Phrase("This note is read as {encoding}, which is no Unicode encoding, so other tools may garble it."),
    "bad_value": Phrase("A field makes no sense, so its default is used."),
}
SPANS = {
    "open_loop": Phrase("open for {span}"),
    "review_due": Phrase("unchecked for {span}"),
    "cooling_core": Phrase("idle {span}"),
    "unpushed": Phrase("waiting {span}"),
    "skill_candidate": Phrase("used on {span}"),
}
"""What a finding's number of days measures."""
PROPOSALS = {
    "create": Phrase("{agent} proposes a new note ({kind})."),
    "update": Phrase("{agent} proposes adding to this note ({kind})."),
    "supersede": Phrase("{agent} proposes a new note ({kind}) in place of this one, which would be archived."),
    "successor": Phrase("{agent} proposes another memory in place of this one, which would be archived."),
    "promote": Phrase("{agent} proposes a rule in place of these cases, which would be archived."),
}

FIX_NAMES = {
    "verify": Phrase("verify"),
    "archive": Phrase("archive"),
    "unarchive": Phrase("unarchive"),
    "wake": Phrase("wake"),
    "merge": Phrase("merge"),
    "supersede": Phrase("keep newer"),
    "keep-older": Phrase("keep older"),
    "keep-first": Phrase("keep first"),
    "split": Phrase("split"),
    "relink": Phrase("relink"),
    "convert": Phrase("convert"),
    "take-source": Phrase("take the source"),
    "join": Phrase("add to rule"),
    "back": Phrase("move back"),
    "trim-again": Phrase("trim again"),
    "export": Phrase("export"),
    "apply": Phrase("accept"),
}
EFFECTS = {
    "verify": Phrase("mark it as checked today"),
    "archive": Phrase("put it aside; search still finds it"),
    "unarchive": Phrase("bring the cases back, so that they can be promoted again"),
    "wake": Phrase("make it hot again"),
    "merge": Phrase("keep the first, add what only the others say, archive those"),
    "supersede": Phrase("archive “{first}”"),
    "keep-older": Phrase("archive “{second}”"),
    "keep-first": Phrase("archive all but the first"),
    "split": Phrase("move each section to a note of its own"),
    "relink": Phrase("point the links at the notes shown"),
    "convert": Phrase("save it as UTF-8, with the text as it is shown"),
    "take-source": Phrase("import what the source says now, and archive this copy"),
    "join": Phrase("add their lessons, archive the cases"),
    "back": Phrase("put it under its heading again"),
    "trim-again": Phrase("take them out of it again; they stay in the cold file"),
    "export": Phrase("write its SKILL.md into the vault"),
    "apply": Phrase("write it as proposed"),
}
