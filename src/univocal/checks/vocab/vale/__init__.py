"""What Vale reads: its configs, their dialect, and the tags of releases."""
