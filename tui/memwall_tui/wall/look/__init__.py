"""How the wall looks: themes, glyphs, and lines of styled text."""
