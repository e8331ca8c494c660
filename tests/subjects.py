"""A small vault on three subjects, for the star map."""

SUBJECTS = {
    "compost": ("heap", "worms", "peelings", "straw", "turning", "moisture", "leaves", "bin"),
    "sourdough": ("starter", "flour", "crumb", "oven", "proofing", "crust", "kneading", "loaf"),
    "bicycle": ("chain", "brakes", "spokes", "saddle", "tyres", "gears", "pedals", "frame"),
}


def write_subjects(write):
    """Eight notes a subject, idle for 0 to 350 days."""
    for subject, words in SUBJECTS.items():
        for number, word in enumerate(words):
            body = f"The {subject} needs its {word}, and {words[number - 1]} as well as {words[number - 3]}."
            write(f"{subject}/{word}.md", f"# {subject.title()} {word}\n\n{body}\n", days_old=50 * number)
