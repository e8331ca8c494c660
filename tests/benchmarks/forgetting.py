"""Does heat keep the notes that are needed next? Replays edit histories through the real heat model.

Each morning a policy keeps a share of the notes that exist. Every use that day of a note that existed already is a
hit if the note was kept. Notes that tie at the edge share the remaining room, so no policy gains from their order.

usage: python tests/benchmarks/forgetting.py FOLDER (of .tsv files with the columns day and note)
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

from memwall.heat import model
from memwall.vault.config import HALF_LIVES

SHARES = (0.2, 0.5)
LENT = 0.25  # of the way to full heat, for a note that was always used along with today's notes


class Past:
    def __init__(self):
        self.days = {}  # for each note, the days on which it was used; the first is its creation
        self.together = defaultdict(lambda: defaultdict(float))
        self.lent = {}  # for each note, a heat and the day on which it was given

    def add(self, day, notes):
        loans = defaultdict(float)
        for note in notes:
            for other, weight in self.together[note].items():
                loans[other] += weight / len(self.days[note])
        for note, loan in loans.items():
            warmth = lending(self, note, day)
            self.lent[note] = (warmth + (1 - warmth) * LENT * min(loan, 1), day)
        for note in notes:
            self.days.setdefault(note, []).append(day)
            for other in notes - {note}:
                self.together[note][other] += 1 / (len(notes) - 1)

    def half_life(self, note):
        return model.half_life(HALF_LIVES["experience"], 3, len(self.days[note]) - 1)


def heat(past, note, today):
    return model.heat(today - past.days[note][-1], past.half_life(note))


def is_dormant(past, note, today, tier):
    half_life = model.half_life(HALF_LIVES[tier], 3, len(past.days[note]) - 1)
    return model.state(model.heat(today - past.days[note][-1], half_life)) == "dormant"


def lending(past, note, today):
    """Heat, where a use also lends some warmth to the notes that were used on the same days before."""
    lent, day = past.lent.get(note, (0, today))
    return max(heat(past, note, today), lent * model.heat(today - day, past.half_life(note)))


def summed(past, note, today):
    """Every use leaves a trace that fades on its own, and the traces add up."""
    return sum(model.heat(today - day, HALF_LIVES["experience"]) for day in past.days[note])


POLICIES = {
    "keep the newest": lambda past, note, today: past.days[note][0],
    "least recently used": lambda past, note, today: past.days[note][-1],
    "heat (memwall)": heat,
    "heat, lending warmth": lending,
    "a trace for every use": summed,
}


def kept(scores, share, note):
    above = sum(score > scores[note] for score in scores.values())
    tied = sum(score == scores[note] for score in scores.values())
    return min(max((len(scores) * share - above) / tied, 0), 1)


def replay(file):
    by_day = defaultdict(set)
    with file.open(newline="") as rows:
        for row in csv.DictReader(rows, delimiter="\t"):
            by_day[int(row["day"])].add(row["note"])
    past, hits, uses = Past(), defaultdict(float), 0
    woken, asleep = defaultdict(int), defaultdict(float)
    for today, notes in sorted(by_day.items()):
        again = notes & past.days.keys()
        uses += len(again)
        for tier in ("case", "experience"):
            dormant = {note for note in past.days if is_dormant(past, note, today, tier)}
            woken[tier] += len(again & dormant)
            asleep[tier] += len(again) * len(dormant) / max(1, len(past.days))
        for name, policy in POLICIES.items():
            scores = {note: policy(past, note, today) for note in past.days}
            for share in SHARES:
                hits[name, share] += sum(kept(scores, share, note) for note in again)
        past.add(today, notes)
    print(f"{file.stem}: {len(past.days):,} notes, {uses:,} repeated uses; kept: a fifth, a half")
    for name in POLICIES:
        print(f"  {name:<24}" + "".join(f"{hits[name, share] / uses:7.3f}" for share in SHARES))
    for tier in woken:
        dormant, share = woken[tier] / uses, asleep[tier] / uses
        print(f"  as {tier}: {dormant:.1%} of uses were of a dormant note, with {share:.1%} of the notes asleep")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for trace in sorted(Path(sys.argv[1]).glob("*.tsv")):
        replay(trace)
