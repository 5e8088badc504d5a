"""Data coming in. Imports here are relative, so the installed package is a library too."""
