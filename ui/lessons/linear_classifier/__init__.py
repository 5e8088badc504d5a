"""Linear Classifier: f(x) = Wx + b, how it learns, and what it cannot learn."""
