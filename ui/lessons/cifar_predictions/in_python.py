"""Short programs that reproduce each view with the library."""

from engine import LinearModel
from ui.lessons.cifar_predictions.classifiers import Setup
from ui.runtime.programs import Lines
from ui.widgets.image_choice import ChosenImage, image_in_python
from ui.widgets.image_sets import linear_in_python, program_on_images, shipped_model


def prediction_in_python(setup: Setup, image: ChosenImage, model: LinearModel) -> Lines:
    return program_on_images(
        setup.images,
        image_in_python(image),
        *_knn_in_python(setup),
        linear_in_python(None if model is shipped_model() else setup.images),
        "rows, distances = knn.neighbors([image])",
        "print(rows[0], distances[0], data.class_names[knn.predict([image])[0]])",
        "print(linear.scores([image])[0])",
    )


def distance_in_python(setup: Setup, image: ChosenImage, row: int) -> Lines:
    return program_on_images(
        setup.images,
        image_in_python(image),
        f"difference = image.astype(int) - data.train_images[{row}]  # as uint8 it would wrap around",
        "print(abs(difference).sum())" if setup.metric == "l1" else "print((difference**2).sum() ** 0.5)",
    )


def evaluation_in_python(setup: Setup, count: int) -> Lines:
    return program_on_images(
        setup.images,
        *_knn_in_python(setup),
        linear_in_python(setup.images),
        f"images, truth = data.test_images[:{count}], data.test_labels[:{count}]",
        "print((knn.predict(images) == truth).sum(), (linear.predict(images) == truth).sum())",
    )


def _knn_in_python(setup: Setup) -> list[str]:
    first = f"[:{setup.train_size}]"
    return [
        f'knn = engine.KNearestNeighbors(k={setup.k}, metric="{setup.metric}", ties="{setup.ties}")',
        f"knn.train(data.train_images{first}, data.train_labels{first})",
    ]
