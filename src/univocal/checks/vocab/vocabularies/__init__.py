"""The project's own `accept.txt` files, and their entries."""
