"""What a host runs at the start of a conversation, at each prompt, after a tool and at the end of a turn."""
