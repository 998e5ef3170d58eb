"""What site generators add to Markdown, translated into what the parser knows."""
