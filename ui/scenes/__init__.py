"""The stored format of links, scene files and lectures."""
