"""Short programs that reproduce each view with the library."""

from engine import LinearModel
from sources import ImageSet
from ui.lessons.cifar_predictions.classifiers import Setup
from ui.runtime.programs import Lines
from ui.widgets.image_choice import ChosenImage, image_in_python
from ui.widgets.image_sets import linear_in_python, program_on_images, shipped_model


def prediction_in_python(setup: Setup, image: ChosenImage, model: LinearModel) -> Lines:
    shipped = model is shipped_model()
    names = "sources.shipped_weights().class_names" if shipped else "data.class_names"
    return program_on_images(
        setup.images,
        image_in_python(image),
        *_knn_in_python(setup),
        linear_in_python(None if shipped else setup.images),
        "rows, distances = knn.neighbors([image])",
        'print("Neighbors:", rows[0], "at", distances[0])',
        'print("1-NN:", data.class_names[data.train_labels[rows[0, 0]]])',
        'print("k-NN:", data.class_names[knn.predict([image])[0]])',
        f'print("Linear:", {names}[linear.predict([image])[0]], linear.scores([image])[0])',
    )


def distance_in_python(setup: Setup, image: ChosenImage, row: int) -> Lines:
    return program_on_images(
        setup.images,
        image_in_python(image),
        f"difference = image.astype(int) - data.train_images[{row}]  # as uint8 it would wrap around",
        "print(abs(difference).sum())" if setup.metric == "l1" else "print((difference**2).sum() ** 0.5)",
    )


def slide_in_python(images: ImageSet, query: ChosenImage) -> Lines:
    return program_on_images(
        images,
        "from classifier_lab.engine.plain import NearestNeighbor",
        image_in_python(query),
        "X = data.train_images.reshape(-1, 3072)  # one row for each image",
        "classifier = NearestNeighbor().train(X, data.train_labels)",
        "(label,) = classifier.predict(image.reshape(1, 3072))",
        "print(data.class_names[label])",
    )


def evaluation_in_python(setup: Setup, count: int) -> Lines:
    return program_on_images(
        setup.images,
        *_knn_in_python(setup),
        linear_in_python(setup.images),
        f"images, truth = data.test_images[:{count}], data.test_labels[:{count}]",
        "rows, _ = knn.neighbors(images)",
        'print("1-NN:", (knn.vote(rows[:, :1]) == truth).sum(), "of", len(truth))',
        'print("k-NN:", (knn.vote(rows) == truth).sum(), "of", len(truth))',
        'print("Linear:", (linear.predict(images) == truth).sum(), "of", len(truth))',
    )


def _knn_in_python(setup: Setup) -> list[str]:
    first = f"[:{setup.train_size}]"
    return [
        f'knn = engine.KNearestNeighbors(k={setup.k}, metric="{setup.metric}", ties="{setup.ties}")',
        f"knn.train(data.train_images{first}, data.train_labels{first})",
    ]
