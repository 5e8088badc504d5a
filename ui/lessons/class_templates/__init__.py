"""Class Templates: the rows of W, seen as pictures."""
