"""The finders. Each reads one signal in the inventory and proposes clusters to the judge."""
