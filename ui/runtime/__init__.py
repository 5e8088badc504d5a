"""A message in, a frame out. It knows no host, no widget and no lesson."""
