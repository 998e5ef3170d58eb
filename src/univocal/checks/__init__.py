"""The three checks. Each takes a project and returns findings; none prints, exits or writes."""
