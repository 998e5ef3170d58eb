"""One file a rule: its explanation, and the findings that it makes."""
