"""The repository: its files, their bytes and its history."""
