"""The words of the files, and where each is used. Drift and `fix` both read them."""
