"""Runs the checks, sets aside what is accepted, and gives the verdict."""
