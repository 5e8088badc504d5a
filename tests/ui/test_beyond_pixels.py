"""Beyond Pixels: its programs repeat its numbers, and it never scores the network against foreign labels."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

import sources
from engine import edge_features
from harness.visitor import LIBRARY, Visitor, text_of
from tests.ui.helpers import exported_rows, noise_images, own_set, printed, run_python
from tests.ui.printed_numbers import assert_page_shows_printed_numbers
from ui.hosts import experiments_of
from ui.hosts.site.export.rehearsal import portable_pickle
from ui.hosts.site.prepared import job_name
from ui.lessons.beyond_pixels import descriptions
from ui.lessons.beyond_pixels.layer_by_layer import find_favorites
from ui.lessons.beyond_pixels.many_templates import train_linear, train_two_layers
from ui.lessons.beyond_pixels.recap import by_nearest_neighbor, by_network
from ui.lessons.beyond_pixels.trick_rates import opening_images, try_tricks
from ui.widgets.markup import percent, png_address

PAGE = "beyond-pixels"


@pytest.fixture(scope="module")
def few_generated():
    return sources.generated_images().first(300, 60)


@pytest.fixture(scope="module")
def few_cifar(cifar):
    return cifar.first(300, 60)


@pytest.fixture
def few(request, either_images, monkeypatch):
    """The app, and the programs that it writes, have a small set of either kind."""
    on_cifar = either_images == "with_cifar"
    images = request.getfixturevalue("few_cifar" if on_cifar else "few_generated")
    monkeypatch.setattr(
        LIBRARY, "load_cifar" if on_cifar else "load_generated", lambda *_: iter([(1, images)])
    )
    monkeypatch.setattr(sources, "load_cifar10" if on_cifar else "generated_images", lambda *_: images)
    return images


def visit(view, own=None, **settings):
    """Straight to that view, or each visit would begin to train the first tab's network."""
    visitor = Visitor()
    visitor.workspace.own_images = own
    visitor.workspace.set(PAGE, {"view": view, **settings} | ({"images": "own"} if own else {}))
    return visitor.open(PAGE).settle()


def pictures(visitor, alt):
    return re.findall(rf'src="([^"]*)" alt="{alt}', visitor.frame["figure"])


def answers(visitor):
    marked = re.findall(r'class="answer ?(\w*)">.*?</svg>([^<]*)', visitor.frame["figure"])
    return [(name, verdict) for verdict, name in marked]


def last(steps):
    *_, (_, value) = steps
    return value


def test_templates_stand_under_the_class_that_the_programs_network_gives_them(few):
    visitor = visit("many-templates", units=20)
    names = run_python(visitor)
    accuracy = names["network"].score(few.test_images, few.test_labels)
    assert f"20 templates, which vote for the classes, gets {percent(accuracy)}" in visitor.takeaway
    for name, templates in zip(few.class_names, names["templates"], strict=True):
        assert pictures(visitor, f"A template that votes for {name}") == [*map(png_address, templates[:5])]

    label = int(np.argmax([len(templates) for templates in names["templates"]]))
    members = few.train_images[few.train_labels == label]
    network = names["network"]
    best = network.model.hidden(members)[:, network.units_by_class()[label][0]].argmax()
    assert pictures(visitor.set({"class": label}), "A matching")[0] == png_address(members[best])

    assert_page_shows_printed_numbers(visitor.set(hidden=False), 1)
    assert "hidden layer" not in visitor.takeaway and not pictures(visitor, "A template that votes")


@pytest.mark.parametrize("settings", [{}, {"k": 3, "image": 7, "learned": False}])
def test_the_program_repeats_each_descriptions_vote_and_accuracy(few, settings):
    visitor = visit("features", **settings)
    lines = [line.split() for line in printed(visitor).splitlines()]
    assert len(lines) == (3 if settings else 4)
    assert [name for name, _ in answers(visitor)] == [vote for _, _, vote in lines]
    assert "Of 60 test images" in visitor.takeaway
    for (name, accuracy, _), row in zip(lines, exported_rows(visitor, "features.csv"), strict=True):
        assert f"{percent(float(accuracy))} by {name}" in visitor.takeaway
        assert float(row[settings.get("k", 10)]) == float(accuracy)


def test_the_neighbors_by_edges_are_those_of_scikit_learn(few):
    search = NearestNeighbors(n_neighbors=10).fit(edge_features(few.train_images))
    (rows,) = search.kneighbors(edge_features(few.test_images[5:6]), return_distance=False)
    shown = pictures(visit("features", image=5), f'(?:{"|".join(few.class_names)})"')
    assert set(shown[20:30]) == {png_address(few.train_images[row]) for row in rows}


def test_no_training_image_is_described_twice(monkeypatch):
    images, counts = own_set(noise_images(128)), []

    def counting(pixels):
        counts.append(len(pixels))
        return edge_features(pixels)

    edges = replace(descriptions.DESCRIPTIONS["edges"], compute=counting)
    monkeypatch.setitem(descriptions.DESCRIPTIONS, "edges", edges)
    for count in (40, 128, 70):
        features = last(descriptions.training_features(images, "edges", count))
        assert np.array_equal(features, edge_features(images.train_images[:count]).astype(np.float16))
    assert sum(count for count in counts if count > 1) == 128


def test_the_whole_training_set_goes_with_the_whole_test_set():
    images = own_set(noise_images(50), test=slice(7))
    assert [descriptions.tested_with(images, count) for count in (1, 25, 50)] == [1, 4, 7]


@pytest.mark.parametrize("settings", [{}, {"unit": 4, "image": 7, "depth": 2}])
def test_the_program_finds_the_units_and_the_patches_on_the_page(few, settings, capsys):
    visitor = visit("layers", **settings)
    patches, output = run_python(visitor)["patches"], capsys.readouterr().out
    units = re.findall(r"unit (\d+)", output)
    assert re.findall(r"Unit (\d+)", visitor.frame["figure"]) == units
    assert len(units) == settings.get("depth", 4)
    assert re.search(rf'class="lead">(?:(?!</span>).)*</svg>{output.split()[-1]}<', visitor.frame["panel"])
    # The page leaves out the gray that lies beyond an image's border.
    gray = [(patch == 128).all(axis=2) for layer in patches for patch in layer]
    inside = [
        png_address(patch[~beyond.all(axis=1)][:, ~beyond.all(axis=0)])
        for patch, beyond in zip((patch for layer in patches for patch in layer), gray, strict=True)
    ]
    assert pictures(visitor, "A patch") == inside


@pytest.mark.parametrize("settings", [{}, {"trick": "green"}, {"trick": "background", "network": False}])
def test_the_program_repeats_each_tricks_answers_and_rates(few, settings):
    visitor = visit("tricks", image=3, **settings)
    output, shown = printed(visitor), 3 if settings.get("network", True) else 2
    pairs = re.findall(r"(\w+) to (\w+):", output)
    assert [name for name, _ in answers(visitor)] == [name for pair in pairs for name in pair]
    rates = [[float(rate) for rate in re.findall(r"[\d.]+", line)] for line in output.splitlines()]
    assert [[*map(float, row[1:])] for row in exported_rows(visitor, "tricks.csv")] == rates
    assert re.findall(r"[\d.]+%", visitor.takeaway) == [percent(changed) for _, _, changed in rates]
    figure = text_of(visitor.frame["figure"])
    assert sum(f"{percent(before)} → {percent(after)}" in figure for before, after, _ in rates) == shown
    cars = f"{np.sum(few.test_labels == 1)} test images labeled {few.class_names[1]}"
    assert f"Over {cars if settings.get('trick') == 'green' else '60 test images'}," in visitor.takeaway


@pytest.mark.parametrize("trick", ["shift", "green", "background"])
def test_a_trick_opens_on_an_image_whose_answers_on_pixels_change(either_images, trick):
    by_knn, linear = np.reshape([verdict for _, verdict in answers(visit("tricks", trick=trick))], (3, 2))[:2]
    assert by_knn.tolist() == linear.tolist() == ["right", "wrong"]


def test_the_recaps_program_repeats_its_accuracies(few):
    visitor = visit("recap")
    guessing, *measured = (float(share) for _, share in exported_rows(visitor, "recap.csv"))
    assert (guessing, measured) == (0.1, [*map(float, printed(visitor).split())])
    assert_page_shows_printed_numbers(visitor, 4)


def test_a_photo_gets_answers_that_are_neither_right_nor_wrong(few):
    visitor = visit("features")
    visitor.workspace.photo = sources.Photo(few.train_images[4], few.train_images[4])
    own_class = few.class_names[few.train_labels[4]]
    assert answers(visitor.set(image=-1, k=1).settle()) == [(own_class, "")] * 4
    assert len(pictures(visitor.set(view="layers").settle(), "Your photo")) == 4
    assert [verdict for _, verdict in answers(visitor.set(view="tricks").settle())] == [""] * 6


def test_on_other_classes_the_network_gives_only_features_and_says_where_it_learned(without_cifar):
    pixels = np.full((24, 32, 32, 3), 20, np.uint8)
    pixels[::2, :, ::4], pixels[1::2, ::4] = 230, 230
    stripes = own_set(pixels, names=("upright", "level"))
    for view in ("features", "layers", "tricks"):
        visitor = visit(view, stripes)
        assert "CIFAR-10 training images, never on these pictures" in visitor.takeaway
    assert [row[1] for row in exported_rows(visitor, "tricks.csv")] == ["1.0"] * 3
    assert {name for name, _ in answers(visitor)} <= {"upright", "level"}
    assert "Over 24 test images, green paint" in visitor.set(trick="green").settle().takeaway


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("view", experiments_of(PAGE))
def test_two_blank_images_are_enough(without_cifar, view):
    visitor = visit(view, own_set(np.zeros((2, 32, 32, 3), np.uint8)), units=10)
    assert visitor.takeaway and "<i>" not in visitor.frame["figure"] + visitor.frame["panel"]
    assert ("k = 2 is used" in visitor.takeaway) == (view == "features")


def test_an_exported_site_can_bring_every_heavy_result(few_generated):
    for work, *arguments in [
        (train_linear,),
        (train_two_layers, 10),
        (descriptions.describe_and_score, "pixels", 40),
        (descriptions.describe_and_score, "learned", 40),
        (find_favorites, 3, 40),
        (try_tricks,),
        (opening_images,),
        (by_nearest_neighbor, 20),
        (by_network, 20),
    ]:
        assert job_name(work, (few_generated, *arguments))
        assert 0 < len(portable_pickle(last(work(few_generated, *arguments)))) < 50_000, work
