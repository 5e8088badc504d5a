"""The templates that need no training: each class's average example."""

import numpy as np

from .linear_model import LinearModel


def class_means(examples: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """One mean for each label that occurs, lowest label first."""
    return np.array([examples[labels == label].mean(axis=0) for label in np.unique(labels)])


def nearest_mean_model(means: np.ndarray, classes: np.ndarray) -> LinearModel:
    """Picking the nearest mean m is linear too: |x - m|² = |x|² - 2 (m·x - |m|² / 2)."""
    center = means.mean(axis=0)
    weights = (means - center).reshape(len(means), -1)
    return LinearModel(weights, -np.square(weights).sum(axis=1) / 2, center, classes)
