"""Vale's regular expressions: which words one matches."""
