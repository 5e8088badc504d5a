"""Searches and regions that give the answers of plain.py, faster. None of it is needed to understand k-NN."""
