"""The names under which scikit-learn's tools, such as Pipeline and GridSearchCV, call a classifier."""

import inspect
from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .checks import as_labels, check_choice


class Classifier(ABC):
    """A subclass keeps each argument of its __init__ unchanged, in an attribute of the same name."""

    classes_: np.ndarray  # set by train: the labels, lowest first

    @abstractmethod
    def train(self, X: ArrayLike, y: ArrayLike) -> Self: ...

    @abstractmethod
    def predict(self, Q: ArrayLike) -> np.ndarray: ...

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        return self.train(X, y)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The accuracy: the share of X that is given its label in y."""
        predicted = self.predict(X)
        return float(np.mean(predicted == as_labels(y, len(predicted))))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **changes: Any) -> Self:
        """Change settings, and forget what was learned with the old ones."""
        for name in changes:
            check_choice("A setting's name", name, self.get_params())
        vars(self).update(vars(type(self)(**self.get_params() | changes)))
        vars(self).pop("classes_", None)
        return self

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.get_params().items())
        return f"{type(self).__name__}({settings})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags  # only scikit-learn calls this method

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    def _check_trained(self) -> None:
        if not hasattr(self, "classes_"):
            raise ValueError("This classifier is not trained yet. Call train(X, y) first.")
