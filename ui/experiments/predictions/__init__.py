"""CIFAR Predictions: three classifiers on real images, from one subtraction to a whole test set."""

from ui.experiments.predictions.arithmetic import arithmetic
from ui.experiments.predictions.evaluate import evaluate
from ui.experiments.predictions.predict import predict

__all__ = ["arithmetic", "evaluate", "predict"]
