"""CIFAR-10, by Alex Krizhevsky, Vinod Nair and Geoffrey Hinton.

It is described in "Learning Multiple Layers of Features from Tiny Images", 2009.
"""
