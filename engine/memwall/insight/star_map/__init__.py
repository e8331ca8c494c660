"""Where each note sits on the star map."""
