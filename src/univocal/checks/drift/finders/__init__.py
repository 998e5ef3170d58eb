"""Each finder proposes candidates of one kind, for the words that the run is about."""
