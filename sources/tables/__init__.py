"""Tables of points. Reading goes text -> grid -> layout -> columns -> points."""
