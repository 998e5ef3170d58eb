"""Where the prose uses a term that the project has replaced."""
