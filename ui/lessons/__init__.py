"""The experiments: each is a function that reads controls from a Stage and puts a result on it."""
