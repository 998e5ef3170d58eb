"""The words of all the files, and where each is used."""
