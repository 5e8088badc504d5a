"""Make the convolutional network that ships with the app: python -m scripts.train_convnet"""

from engine import KNearestNeighbors
from engine.networks.convnet import ConvNet
from engine.networks.convnet_training import train_convnet
from sources import ImageSet, find_cifar10, load_cifar10
from sources.convnet import SHIPPED_CONVNET
from sources.weights import SavedWeights, write_weights

VALIDATION_COUNT = 5000  # the last training images, which are held out
K = 10


def trained(data: ImageSet, split: int) -> ConvNet:
    for progress in train_convnet(data.train_images[:split], data.train_labels[:split]):
        if progress.epoch.is_integer():
            network = ConvNet.from_arrays(progress.snapshot().to_arrays())  # rounded, as in the file
            accuracy = network.accuracy(data.train_images[split:], data.train_labels[split:])
            print(f"Epoch {progress.epoch:g}: {accuracy:.1%} on the validation images", flush=True)
    return network


def measure(network: ConvNet, data: ImageSet, split: int) -> dict[str, float]:
    knn = KNearestNeighbors(K).train(network.features(data.train_images[:split]), data.train_labels[:split])
    figures: dict[str, float] = {"train_count": split, "knn_k": K}
    for part, images, labels in [
        ("validation", data.train_images[split:], data.train_labels[split:]),
        ("test", data.test_images, data.test_labels),
    ]:
        figures[f"{part}_count"] = len(images)
        figures[f"{part}_accuracy"] = network.accuracy(images, labels)
        figures[f"knn_{part}_accuracy"] = knn.score(network.features(images), labels)
    return figures


def main() -> None:
    folder = find_cifar10()
    if folder is None:
        raise SystemExit("CIFAR-10 was not found: set CIFAR10_DIR or run `classifier-lab download`.")
    data = load_cifar10(folder)
    split = len(data.train_images) - VALIDATION_COUNT
    network = trained(data, split)
    figures = measure(network, data, split)
    saved = SavedWeights(network.to_arrays(), data.class_names, figures, trained_on=data.name)
    SHIPPED_CONVNET.write_bytes(write_weights(saved))
    print(f"Wrote {SHIPPED_CONVNET}", *(f"{name}: {value:g}" for name, value in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
