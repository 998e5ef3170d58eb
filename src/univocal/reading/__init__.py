"""What a reader, human or model, is shown of a project, and what it said of it."""
