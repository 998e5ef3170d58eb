"""What the Markdown says of the repository: its files, headings, names and scripts."""
