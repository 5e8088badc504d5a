"""Make the CIFAR-10 weights that ship with the app: python -m scripts.train_weights"""

from engine import LinearClassifier
from sources import find_cifar10, load_cifar10
from sources.weights import SHIPPED_WEIGHTS, SavedWeights, write_weights

VALIDATION_COUNT = 5000  # the last training images, which are held out


def main() -> None:
    folder = find_cifar10()
    if folder is None:
        raise SystemExit("CIFAR-10 was not found: set CIFAR10_DIR or run `classifier-lab download`.")
    data = load_cifar10(folder)
    split = len(data.train_images) - VALIDATION_COUNT
    model = LinearClassifier().train(data.train_images[:split], data.train_labels[:split]).model
    figures = {
        "train_count": split,
        "validation_accuracy": model.accuracy(data.train_images[split:], data.train_labels[split:]),
        "validation_count": VALIDATION_COUNT,
        "test_accuracy": model.accuracy(data.test_images, data.test_labels),
        "test_count": len(data.test_images),
    }
    SHIPPED_WEIGHTS.write_bytes(write_weights(SavedWeights(model.to_arrays(), data.class_names, figures)))
    print(f"Wrote {SHIPPED_WEIGHTS}", *(f"{name}: {value:g}" for name, value in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
