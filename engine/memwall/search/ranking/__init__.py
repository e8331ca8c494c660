"""From candidate passages to ranked hits."""
