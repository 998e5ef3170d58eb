"""What a project has decided about its terms, and what follows for each form of them."""
