"""What we know of English: words, sentences and quantities."""
