"""Centering and scaling, so that one step size suits pixels, meters and grams alike."""

import numpy as np

SAMPLE_VALUES = 3_000_000  # about 1,000 images: plenty for a mean and a spread
VALUES_AT_ONCE = 400_000  # var() copies what it is given, at 8 bytes a value


def center_and_scale(examples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """mean and scale, each shaped like one example: (example - mean) / scale has a length of about 1.

    The columns of a table (N, D) each have their own unit and get their own scale. The values of an
    image share a unit and get one scale, which keeps a template looking like a picture.
    """
    sample = examples[:: min(len(examples), 1 + examples.size // SAMPLE_VALUES)]
    mean = sample.mean(axis=0, dtype=float)
    parts = np.array_split(sample.reshape(len(sample), -1), 1 + sample.size // VALUES_AT_ONCE, axis=1)
    variance = np.concatenate([part.var(axis=0, dtype=float) for part in parts]).reshape(mean.shape)
    variance = np.where((sample == sample[0]).all(axis=0), 0, variance)  # rounding is not spread
    if examples.ndim > 2:
        variance = np.full_like(variance, variance.mean())
    return mean, np.sqrt(np.where(variance > 0, variance, 1) * variance.size)
