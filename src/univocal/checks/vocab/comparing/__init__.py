"""Whether the upstream covers a local entry, and whether that entry can go."""
