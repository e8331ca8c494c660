"""Real words for a set of notes, in English, Chinese and Vietnamese. Pure: no vault, no model."""
