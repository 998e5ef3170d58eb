"""What the checks are given: the settings, the decisions, and what each file is."""
