"""CIFAR Predictions: three classifiers on real images, from one subtraction to a whole test set."""
