"""Score the installed univocal against the labelled keys in keys/."""
