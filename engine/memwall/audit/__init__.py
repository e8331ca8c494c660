"""Finding what needs a person's attention, and carrying out the answers."""
