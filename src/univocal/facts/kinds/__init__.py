"""One module for each kind of thing that a page can say of the repository.

Its `dead` finds what the repository lacks, its `mismatches` the values that the repository gives
otherwise, and its `stale` what a change took away. A kind has those of the three that apply.
"""
