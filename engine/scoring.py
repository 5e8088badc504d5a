"""What the linear classifier and the two-layer network share: the class with the highest score wins."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labels, check_columns
from .classifier import Classifier
from .losses import softmax


class ScoringModel(ABC):
    classes: np.ndarray  # the label that each score stands for

    @abstractmethod
    def scores(self, Q: ArrayLike) -> np.ndarray: ...

    @abstractmethod
    def templates(self) -> np.ndarray: ...

    def predict(self, Q: ArrayLike) -> np.ndarray:
        """The label with the highest score; among equal scores, the lowest label."""
        return self.classes[self.scores(Q).argmax(axis=1)]

    def accuracy(self, Q: ArrayLike, labels: ArrayLike) -> float:
        predicted = self.predict(Q)
        return float(np.mean(predicted == as_labels(labels, len(predicted))))


Model = TypeVar("Model", bound=ScoringModel)


class ScoringClassifier(Classifier, Generic[Model]):
    """Training sets its model, which then gives the answers."""

    _model: Model
    _columns: list  # of the data frame it was trained on

    @property
    def model(self) -> Model:
        self._check_trained()
        return self._model

    def scores(self, Q: ArrayLike) -> np.ndarray:
        return self._model_for(Q).scores(Q)

    def predict(self, Q: ArrayLike) -> np.ndarray:
        return self._model_for(Q).predict(Q)

    def predict_proba(self, Q: ArrayLike) -> np.ndarray:
        """The softmax of the scores. Only the softmax loss trains these to be probabilities."""
        return softmax(self.scores(Q))

    def templates(self) -> np.ndarray:
        return self.model.templates()

    def _model_for(self, Q: ArrayLike) -> Model:
        self._check_trained()
        check_columns(Q, self._columns)
        return self._model
