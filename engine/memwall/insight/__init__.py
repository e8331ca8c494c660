"""What the memory looks like as a whole: its health, its themes and its star map."""
