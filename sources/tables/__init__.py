"""Tables of points. Reading goes text -> grid -> layout -> columns -> points."""

from .points import PointTable, read_points

__all__ = ["PointTable", "read_points"]
