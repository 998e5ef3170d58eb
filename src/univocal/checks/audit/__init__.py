"""The ambiguity audit of a knowledge base."""
