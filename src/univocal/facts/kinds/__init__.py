"""One module for each kind of thing that a page can name.

Its `dead` finds what the repository lacks, and its `stale` what a change took away.
"""
