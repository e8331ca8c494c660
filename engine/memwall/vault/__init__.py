"""Find, decode, parse, classify and safely rewrite notes."""
