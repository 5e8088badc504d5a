"""The Problem: why telling what an image shows is hard."""
