"""One file a rule: its id, its explanation and its logic."""
