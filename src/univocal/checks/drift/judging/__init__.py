"""From leads to ranked candidates."""
