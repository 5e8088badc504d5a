"""The experiments of the Linear Classifier lesson."""
