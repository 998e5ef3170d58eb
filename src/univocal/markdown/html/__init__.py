"""HTML blocks and prompt tags, read as Markdown with markers for their structure."""
