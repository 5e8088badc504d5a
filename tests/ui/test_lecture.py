"""Each built-in scene's answer, held against what the engine computes before and after its reveal."""

import re
from dataclasses import dataclass

import numpy as np
import pytest

import harness.visitor
from engine import KNearestNeighbors
from harness.visitor import SCHEDULER, Visitor, text_of
from tests.ui.helpers import noise_images, own_set
from ui.lessons.beyond_pixels.layer_by_layer import SEARCHED, find_favorites
from ui.runtime import shown
from ui.runtime.html import html
from ui.scenes.format import write_link
from ui.scenes.lecture import built_in_scenes
from ui.scenes.pages import LESSONS
from ui.widgets.image_sets import shipped_model


@dataclass
class Step:
    shown: shown.Shown

    @property
    def says(self):
        return text_of(self.shown.sentence)

    @property
    def panel(self):
        return text_of(str(html(self.shown.panel)).replace("<", " <"))

    @property
    def board(self):
        return self.shown.boards[-1]

    def export(self, word):
        """The numbers of a CSV export, without its header."""
        (export,) = (export for export in self.shown.exports if word in export.file_name)
        rows = export.make().decode("utf-8-sig").splitlines()[1:]
        return [[float(cell) for cell in row.split(",") if re.fullmatch(r"[-\d.e]+", cell)] for row in rows]


def numbers(text):
    return [float(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\.?\d*", text)]


def percents(text):
    return [float(number) for number in re.findall(r"([\d.]+)%", text)]


def class_under_the_outlier(shown):
    points, regions = shown.board.points, shown.board.regions
    across, up = (points.xy[-1] - points.bounds[::2]) / points.spans
    return points.class_names[regions[int((1 - up) * regions.shape[0]), int(across * regions.shape[1])]]


def follows_weight_alone(shown):
    points, regions = shown.board.points, shown.board.regions
    weights = np.linspace(points.bounds[3], points.bounds[2], 2 * len(regions) + 1)[1::2]
    by_weight = KNearestNeighbors().train(points.xy[:, 1:], points.labels).predict(weights[:, None])
    return np.mean(regions == by_weight[:, None]) > 0.95


def arrows_point_at_their_classes(shown):
    points, at = shown.board.points, {handle.name: handle.at for handle in shown.board.handles}
    arrows = np.array([at[f"arrow{label}"] - at[f"line{label}"] for label in points.classes])
    ways = np.array(
        [points.xy[points.labels == label].mean(0) - points.xy.mean(0) for label in points.classes]
    )
    return np.all(np.sum(arrows * ways, 1) > 0.9 * np.hypot(*arrows.T) * np.hypot(*ways.T))


def only_knn_slows_down(shown):
    """Timings vary, so this counts what an answer has to read."""
    rows = shown.export("costs")
    most = max(row[0] for row in rows)
    few, many = (sorted({row[-1] for row in rows if row[0] == size}) for size in (100, most))
    return most >= 5000 and few[0] == many[0] and many[1] > 0.9 * most / 100 * few[1]


def the_ship_has_the_bluest_ground():
    rim = shipped_model().weights.reshape(-1, 32, 32, 3)[:, 24:].mean(axis=(1, 2))
    return np.argmax(rim[:, 2] - rim[:, 0]) == 8


def deeper_units_keep_to_one_class(shown):
    """Of the images that excite a unit most, the share that has their commonest label."""
    library, on_cifar = harness.visitor.LIBRARY, shown.shown.values["images"] == "cifar"
    ((_, images),) = library.load_cifar(library.find_cifar()) if on_cifar else library.load_generated()
    shares = []
    for layer in range(4):
        rows = SCHEDULER.job(find_favorites, (images, layer, SEARCHED), keep=False).value.rows
        shares.append(np.mean([np.bincount(labels).max() for labels in images.train_labels[rows].T]))
    return shares[-1] == max(shares) > shares[0]


HOLDS = {
    "Only numbers": lambda before, after: "horse" not in before.says and "The label is horse" in after.says,
    "Move the camera": lambda _, after: numbers(after.says)[0] > 3072 / 2 and "horse" in after.says,
    "A rule by hand": lambda _, after: percents(after.says)[1] > percents(after.says)[0],
    "The island": lambda *shown: [*map(class_under_the_outlier, shown)] == ["red", "blue"],
    "The vote": lambda before, after: "1 red: red" in before.says and "4 blue, 1 red: blue" in after.says,
    "A perfect score": lambda five, one: (
        percents(one.panel)[0] == 100 > percents(five.panel)[0]
        and percents(one.panel)[1] < percents(five.panel)[1]
    ),
    "Diamond and circle": lambda _, after: "L1 picks a blue point, and L2 picks a red one" in after.says,
    "Turn the axes": lambda _, after: [board.marked.any() for board in after.shown.boards] == [True, False],
    "Change the units": lambda before, after: (
        follows_weight_alone(after) and not follows_weight_alone(before)
    ),
    "Three splits": lambda before, after: (
        f"Validation prefers k = {after.shown.values['k']}," in before.says and "the only look" in after.says
    ),
    "Cross-validation": lambda _, after: percents(after.says)[2] > percents(after.says)[1] + 1,
    "Pictures vote too": lambda _, after: re.search(
        r"the (\w+): the nearest image says (?!\1)\w+, the vote of 9 says \1", after.says
    ),
    "More data": lambda before, after: percents(before.says)[0] + 5 < percents(after.says)[0] < 75,
    "Who pays when": lambda _, after: only_knn_slows_down(after),
    "Equally far": lambda _, after: np.allclose(
        [row[-1] for row in after.export("distance.csv")], 1500, rtol=0.005
    ),
    "The curse": lambda before, after: percents(before.says)[0] < 10 and percents(after.says)[0] > 90,
    "Wx + b": lambda _, after: "the answer is dog, but the true class is cat" in after.says,
    "Gradient descent": lambda before, after: (
        arrows_point_at_their_classes(after) and not arrows_point_at_their_classes(before)
    ),
    "What a line cannot do": lambda before, after: (
        percents(before.says)[0] < 70 and percents(after.says)[0] > 95
    ),
    "Templates": lambda *_: the_ship_has_the_bluest_ground(),
    "Two heads": lambda _, after: "two heads" in after.says and numbers(after.says)[-1] > 0.9,
    "A green car": lambda _, after: re.search("flips from (automobile|car) to frog", after.says),
    "Many templates": lambda before, after: (
        percents(after.says)[1] > percents(before.says)[0] + 5
        and len(re.findall("votes for (automobile|car)", after.shown.figure)) > 3
    ),
    "Better features": lambda before, after: (
        percents(before.says)[2] > percents(before.says)[0] < percents(after.says)[3] - 25
    ),
    "Layer by layer": lambda _, after: deeper_units_keep_to_one_class(after),
}


def test_the_lecture_covers_every_lesson_in_order():
    assert list(dict.fromkeys(scene.page for scene in built_in_scenes())) == list(LESSONS)
    assert [scene.title for scene in built_in_scenes()] == list(HOLDS)


@pytest.mark.parametrize("position", range(len(HOLDS)), ids=list(HOLDS))
def test_the_answer_is_what_the_engine_computes(either_images, position):
    scene = built_in_scenes()[position]
    visitor = Visitor(scene.page)
    visitor.workspace.go_to_step(2 * position)
    before = Step(visitor.open(scene.page).settle().shown)
    after = Step(visitor.send("next").settle().shown)
    assert scene.settings["view"] == after.shown.values["view"]
    assert scene.answer in text_of(visitor.frame["top"])
    assert HOLDS[scene.title](before, after), (before.says, after.says)


def test_a_scene_stays_editable_through_its_reveal_and_one_key_resets_it():
    visitor = Visitor("nearest-neighbors").send("next").send("add", board="main", at=[(0, 4)]).send("next")
    assert (len(visitor.shown.boards[0].points), visitor.shown.values["k"]) == (61, 5)
    visitor.send("reset")
    assert (len(visitor.shown.boards[0].points), visitor.shown.values["k"]) == (60, 1)


def test_the_built_in_lecture_leaves_ones_own_images_for_those_it_speaks_of(with_cifar):
    visitor = Visitor("the-problem")
    visitor.workspace.use_images(own_set(noise_images(4)), visitor.shown)
    visitor.set().send("next").send("next").settle()
    assert "A horse" in text_of(visitor.frame["top"])
    assert "horse" in visitor.takeaway


def test_a_link_opened_during_a_scene_drops_its_answer():
    link = write_link(Visitor("nearest-neighbors").set(k=1).session.scene())
    visitor = Visitor("nearest-neighbors").send("next").send("next")
    assert "It vanishes" in text_of(visitor.frame["top"])
    assert "It vanishes" not in text_of(visitor.send("link", fragment=link).frame["top"])


def test_an_answer_says_when_its_scene_was_changed():
    visitor = Visitor("nearest-neighbors").send("next").send("next").set(pen=2)
    assert "may no longer hold" not in visitor.frame["top"]
    assert "may no longer hold" in visitor.set(k=1).frame["top"]
    assert "may no longer hold" not in visitor.send("reset").send("next").frame["top"]
