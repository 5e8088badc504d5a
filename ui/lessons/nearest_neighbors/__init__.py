"""Nearest Neighbors: the regions, 1-NN beside k-NN, and one query's vote."""
