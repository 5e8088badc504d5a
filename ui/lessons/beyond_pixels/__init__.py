"""Beyond Pixels: many templates, better features, and a network that learns them layer by layer."""
