"""What an agent is handed: the brief, and the notes that bear on a prompt."""
