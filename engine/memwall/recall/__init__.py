"""What an agent is handed: the brief, and the memories that bear on a prompt, a failure or an act."""
