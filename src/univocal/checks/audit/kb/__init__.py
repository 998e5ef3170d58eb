"""A scope as the audit reads it: its pages, their statements and its glossary."""
