"""Measurements of univocal's speed and accuracy. README.md has the commands."""
