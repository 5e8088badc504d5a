"""Teach it yourself: classes and examples of the visitor's own, sketched or from the camera."""
