"""What the Markdown says of the repository, held against its files and its recent changes."""
