"""Where terms are defined: in a glossary, in a list of entities, or in passing."""
