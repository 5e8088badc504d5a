import pickle
import re
import threading
import time

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.neighbors import KNeighborsClassifier

import engine
import sources
from harness.offered_controls import offered_controls
from harness.visitor import LIBRARY, Visitor, text_of
from sources import ImageSet, Photo
from tests.ui.helpers import exported_rows, own_set, printed
from ui.runtime.jobs import QUICK_JOB_SECONDS

PAGE = "cifar-predictions"
NAMES = ("<b>x</b>", "$x$", "=1+1")

pytestmark = pytest.mark.usefixtures("without_cifar")


def noisy_set(train=120, test=700):
    rng = np.random.default_rng(0)
    labels = np.arange(train + test) % 3
    pixels = (rng.integers(0, 240, (train + test, 32, 32, 3)) + 3 * labels[:, None, None, None]).astype(
        np.uint8
    )
    return ImageSet("Yours", NAMES, pixels[:train], labels[:train], pixels[train:], labels[train:])


def visit(images, **settings):
    visitor = Visitor()
    visitor.workspace.own_images = images
    visitor.workspace.set(PAGE, {"images": "own", "view": "predict", **settings})
    return visitor.open(PAGE).settle()


def reference(images, k, metric="l1", size=None):
    rows = images.train_images[:size].reshape(-1, 3072).astype(float)
    return KNeighborsClassifier(k, metric=metric).fit(rows, images.train_labels[:size])


def flat_tests(images, count=None):
    return images.test_images[:count].reshape(-1, 3072).astype(float)


def thumbnails(visitor):
    events = offered_controls(visitor.frame, ("figure",)).get("view, image", [])
    return [event["values"]["image"] for event in events]


def words(visitor, part="figure"):
    return " ".join(text_of(visitor.frame[part].replace("<", " <")).split())


@pytest.fixture
def searched(monkeypatch):
    """How many images each search was asked about."""
    counts, search = [], engine.KNearestNeighbors.neighbors
    monkeypatch.setattr(
        engine.KNearestNeighbors, "neighbors", lambda knn, Q, k: counts.append(len(Q)) or search(knn, Q, k)
    )
    return counts


@pytest.mark.parametrize("metric", ["l1", "l2"])
def test_the_neighbors_are_scikit_learns(metric):
    images = noisy_set()
    visitor = visit(images, image=4, k=7, metric=metric, **{"train-size": 100})
    distances, rows = reference(images, 7, metric, 100).kneighbors(flat_tests(images)[4:5])
    shown = exported_rows(visitor, "neighbors.csv")
    assert [int(row[1]) for row in shown] == rows[0].tolist()
    assert [float(row[3]) for row in shown] == pytest.approx(distances[0])
    assert f"{distances[0, 6]:,.0f}" in words(visitor)


def test_no_image_is_searched_twice_for_another_k_or_view(searched):
    visitor = visit(noisy_set()).set(k=20).set(view="arithmetic", neighbor=3).settle()
    assert searched == [1]
    visitor.set(view="evaluate", matrix=True).settle().set(k=3, ties="lowest").settle()
    assert sum(searched) == 1 + 500
    visitor.set({"test-size": 700}).settle().set(view="predict", gallery="k-nn").settle()
    assert sum(searched) == 1 + 700 + 1  # the image on screen has its own search


def test_the_gallery_lists_mistakes_in_order_and_searches_no_further_than_it_needs(searched):
    images = noisy_set()
    wrong = reference(images, 1).predict(flat_tests(images)) != images.test_labels
    visitor = visit(images, gallery="1-nn")
    assert thumbnails(visitor) == np.flatnonzero(wrong)[:32].tolist()
    assert sum(searched) < 200
    assert wrong[visitor.press("random-image").shown.values["image"]]

    of_class = np.flatnonzero(wrong & (images.test_labels == 1)).tolist()
    assert thumbnails(visitor.set({"class": 1, "page.1-nn.1": 1}).settle()) == of_class[32:64]
    assert thumbnails(visitor.set({"page.1-nn.1": 999}).settle())[-1] == of_class[-1]


def test_a_cell_holds_its_images_and_they_open_in_the_predict_view():
    images = noisy_set()
    visitor = visit(images, view="evaluate", ties="lowest", cell=[2, 1])
    truth, answers = images.test_labels[:500], reference(images, 5).predict(flat_tests(images, 500))
    matrix = [list(map(int, row[1:])) for row in exported_rows(visitor, "confusion.csv")]
    assert matrix == confusion_matrix(truth, answers).tolist()
    assert thumbnails(visitor) == np.flatnonzero((truth == 2) & (answers == 1))[:20].tolist()
    number = thumbnails(visitor)[0]
    assert "the vote of 5 says $x$" in visitor.set(view="predict", image=number).settle().takeaway


def test_an_evaluation_shows_results_before_it_ends(monkeypatch):
    search, batches = engine.KNearestNeighbors.neighbors, []

    def slow(knn, Q, k):
        batches.append(len(Q))
        time.sleep(QUICK_JOB_SECONDS)
        return search(knn, Q, k)

    visitor = visit(noisy_set())
    monkeypatch.setattr(engine.KNearestNeighbors, "neighbors", slow)
    visitor.set({"view": "evaluate", "test-size": 700, "matrix": True}).set()
    assert f"On {sum(batches)} test images so far" in visitor.takeaway
    monkeypatch.setattr(engine.KNearestNeighbors, "neighbors", search)
    assert visitor.set(view="predict").shown.poll_ms is None
    assert "On 700 test images," in visitor.set(view="evaluate").settle().takeaway


@pytest.mark.parametrize("metric", ["l1", "l2"])
def test_the_arithmetic_on_screen_adds_up(metric):
    visitor = (
        Visitor(PAGE).set(view="arithmetic", metric=metric, neighbor=2, patch=9, channel="blue").settle()
    )
    grids = re.findall(r'"cifar-predictions-numbers">(.*?)</div>', visitor.frame["figure"])
    a, b, terms = (np.array(re.findall(r">(\d+)<", grid), int) for grid in grids)
    assert a.tolist() == sources.generated_images().test_images[231, 4:8, 4:8, 2].ravel().tolist()
    assert terms.tolist() == (abs(a - b) ** int(metric[1])).tolist()
    total = sum(int(row[-1]) for row in exported_rows(visitor, "differences.csv"))
    assert f"sum {total:,}" in words(visitor)
    shown = re.search(r"= ([\d,.]+) ", visitor.takeaway)[1].replace(",", "")
    assert float(shown) == pytest.approx(total ** (1 / int(metric[1])), abs=0.05)
    assert float(shown) == pytest.approx(float(printed(visitor)), abs=0.05)


def test_a_photo_gets_the_cifar_weights_without_waiting_for_any_images(monkeypatch):
    pixels = np.random.default_rng(1).integers(0, 256, (32, 32, 3), dtype=np.uint8)
    saved, drawn, draw = sources.shipped_weights(), threading.Event(), LIBRARY.load_generated
    scores = saved.arrays["weights"] @ (pixels - saved.arrays["mean"]).ravel() + saved.arrays["bias"]

    def draw_later():
        while not drawn.is_set():
            yield None, None
        yield from draw()

    monkeypatch.setattr(LIBRARY, "load_generated", draw_later)
    visitor = Visitor(PAGE, "predict")
    visitor.workspace.photo = Photo(pixels, pixels)
    try:
        assert f"calls your photo {saved.class_names[scores.argmax()]}" in visitor.set(image=-1).takeaway
    finally:
        drawn.set()
    assert "CIFAR-10 weights" in words(visitor.settle(), "panel")
    assert "not CIFAR-10" in visitor.takeaway
    assert [float(row[1]) for row in exported_rows(visitor, "scores.csv")] == pytest.approx(scores)


@pytest.mark.parametrize("view", ["code", "predict", "arithmetic", "evaluate"])
def test_two_training_images_with_awkward_names(view):
    pixels = np.uint8([0, 255])[:, None, None, None] * np.ones((32, 32, 3), np.uint8)
    images = own_set(pixels, names=NAMES[:2])
    visitor = visit(images, view=view, k=9, neighbor=9, gallery="k-nn", matrix=True)
    assert NAMES[0] in words(visitor)
    assert NAMES[0] not in visitor.frame["figure"] + visitor.frame["takeaway"]
    assert view in ("code", "arithmetic") or "k = 2 is used instead of 9" in visitor.takeaway


def test_the_controls_reach_the_published_counts(with_cifar):
    visitor = Visitor(PAGE).set({"train-size": 5000}, view="evaluate", metric="l2", ties="lowest").settle()
    assert re.search("1-NN 137 of 500 .* k = 5 139 of 500", words(visitor, "panel"))
    assert "On 500 test images, 5-NN gets 27.8% right" in visitor.takeaway
    assert printed(visitor).startswith("1-NN: 137 of 500\nk-NN: 139 of 500")


def test_a_tie_for_the_commonest_mistake_is_not_called_the_commonest():
    pixels = np.uint8([0, 255, 0])[:, None, None, None] * np.ones((32, 32, 3), np.uint8)
    visitor = visit(
        own_set(pixels, np.s_[:2], np.s_[1:], names=("a", "b")), view="evaluate", k=1, matrix=True
    )
    assert "no mistake is more common than taking a for b (1 time)" in visitor.takeaway


def test_a_sample_of_cifar_says_what_each_classifier_learned_from(cifar_sample):
    size = len(cifar_sample.train_labels)
    for view in ("predict", "evaluate"):
        visitor = Visitor(PAGE, view).settle()
        assert f"search {size:,} images; the linear classifier learned from 45,000" in visitor.takeaway


@pytest.mark.parametrize("settings", [{}, {"metric": "l2", "k": 4, "ties": "lowest", "train-size": 50}])
def test_the_programs_print_each_classifiers_result(cifar_sample, settings):
    visitor = Visitor(PAGE, "predict").set(settings, image=len(settings)).settle()
    answers = re.findall(r"(?:NN|Linear): (\w+)", printed(visitor))
    assert len(answers) == 3
    assert answers == [
        *re.findall(r"says (\w+)", visitor.takeaway),
        *re.findall(r"Linear: (\w+)", words(visitor, "panel")),
    ]
    counts = re.findall(r"\d+ of \d+", printed(visitor.set(view="evaluate").settle()))
    assert len(counts) == 3
    assert counts == re.findall(r"\d+ of \d+", words(visitor, "panel"))


@pytest.mark.parametrize(
    "settings",
    [{"view": "predict", "gallery": "k-nn", "class": 3}, {"view": "arithmetic"}, {"view": "evaluate"}],
)
def test_a_page_can_be_drawn_from_stored_job_values_without_any_search(cifar_sample, monkeypatch, settings):
    first = Visitor(PAGE).set(settings).settle()
    for job in first.workspace.jobs:
        if job.value is not cifar_sample:
            stored = pickle.dumps(job.value)
            assert len(stored) < 300_000
            monkeypatch.setattr(job, "value", pickle.loads(stored))
    second = Visitor()
    second.workspace.set(PAGE, settings)
    monkeypatch.delattr(engine.KNearestNeighbors, "neighbors")
    assert second.open(PAGE).takeaway == first.takeaway


def test_the_learning_curve_is_scikit_learns_and_ends_at_the_chosen_size():
    images = noisy_set()
    visitor = visit(images, view="evaluate", ties="lowest", **{"train-size": 100})
    tests = flat_tests(images, 500), images.test_labels[:500]
    expected = [reference(images, 5, size=size).score(*tests) for size in (10, 50, 100)]
    (line,) = (trace for trace in visitor.shown.chart["figure"]["data"] if trace.get("name") == "5-NN")
    assert (line["x"], line["y"]) == ([10, 50, 100], pytest.approx(expected))
    assert not visitor.frame["figure"] and not visitor.set(matrix=True).shown.chart


def test_predict_opens_on_a_clear_vote(either_images):
    assert re.search(r" [45] \w+(, 1 \w+)?: \w+ right", words(Visitor(PAGE, "predict").settle()))


def test_the_code_on_screen_runs_and_gives_the_pages_answer():
    images = noisy_set()
    visitor = visit(images, view="code", line="label", image=3)
    listing = re.search("<pre.*?>(.*)</pre>", visitor.frame["figure"])[1]
    names = {"np": np}
    exec(text_of(re.sub("</(span|mark)>", "\n", listing)), names)
    slide = names["NearestNeighbor"]().train(images.train_images, images.train_labels)
    (label,) = slide.predict(images.test_images[3:4])
    assert label == reference(images, 1).predict(flat_tests(images)[3:4])[0]
    assert f"image: {NAMES[label]}." in visitor.takeaway


def test_the_codes_program_prints_its_label(cifar_sample):
    visitor = Visitor(PAGE, "code").set(line="label", image=4).settle()
    assert f"image: {printed(visitor).strip()}." in visitor.takeaway


@pytest.mark.parametrize("line", ["sum", "argmin", "label"])
def test_the_code_runs_on_one_training_image_and_a_photo(line):
    pixels = np.zeros((1, 32, 32, 3), np.uint8)
    visitor = visit(own_set(pixels), view="code", line=line)
    visitor.workspace.photo = Photo(pixels[0] + 2, pixels[0])
    assert ("Your photo" if line == "label" else "6,144") in words(visitor.set(image=-1).settle())
