"""Teach it yourself: collecting examples, the live picture, the test split, and what is kept."""

import base64
import json
import re

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import sources
from harness.visitor import Visitor, text_of
from tests.ui.helpers import exported, noise_images, printed
from tests.ui.test_kept_work import kept, reloaded
from tests.ui.test_pad import red_rows
from ui.scenes.format import write_link

pytestmark = pytest.mark.usefixtures("without_cifar")
SCENES = noise_images(70)


def encoded(pixels):
    return base64.b64encode(pixels.tobytes()).decode()


def frames_of(scene, count=5):
    """Nearly the same picture, and unlike that of any other scene."""
    return [SCENES[scene] ^ np.uint8(frame) for frame in range(count)]


class Teacher(Visitor):
    def __init__(self, *labels, source="camera"):
        """Recording n is of scene n, and has the nth label."""
        super().__init__("cifar-predictions", "teach")
        self.source = source
        self.set(source=source)
        for scene, label in enumerate(labels):
            self.record(label, frames_of(scene))

    @property
    def collection(self):
        return self.workspace.teaching.collection(self.source)

    def collect(self, action, **details):
        return self.send("collect", source=self.source, action=action, **details)

    def record(self, label, frames):
        return self.collect("record", label=label, frames=list(map(encoded, frames)))

    def see(self, pixels):
        return self._exchange(self.shown.page, camera="on", live=encoded(pixels))

    def click(self, title):
        (event,) = re.findall(rf'data-event="([^"]*)" title="{re.escape(title)}', self.frame["figure"])
        return self.send(**json.loads(text_of(event)))


def test_it_opens_on_a_clear_answer_and_says_that_its_examples_are_generated():
    takeaway = Teacher(source="sketch").takeaway
    assert re.match(r"(All|4 of the) 5 nearest examples are labeled triangle", takeaway)
    assert "15 of the examples are generated" in takeaway


@pytest.mark.parametrize(("metric", "p"), [("l1", 1), ("l2", 2)])
def test_the_live_picture_gets_the_answer_of_scikit_learn(metric, p):
    labels = [0, 1, 2, 2, 1, 0]
    teacher = Teacher(*labels).set(metric=metric, k=1)
    rows = np.reshape([frames_of(scene) for scene in range(6)], (30, -1)).astype(float)
    reference = KNeighborsClassifier(1, p=p).fit(
        rows, np.array(["rock", "paper", "scissors"])[np.repeat(labels, 5)]
    )
    for pixels in SCENES[10:20]:
        assert f"labeled {reference.predict(pixels.reshape(1, -1))[0]}," in teacher.see(pixels).takeaway


def test_a_tie_and_a_lone_class_are_named():
    teacher = Teacher().record(0, frames_of(0, 1))
    assert "Only rock has examples" in teacher.see(SCENES[1]).takeaway
    takeaway = teacher.record(1, frames_of(1, 1)).see(SCENES[1]).takeaway
    assert "2 nearest examples is tied" in takeaway and "paper comes closest" in takeaway


def test_live_pictures_are_neither_steps_of_undo_nor_kept_nor_linked():
    teacher = Teacher(0, 1)
    before = kept(teacher), write_link(teacher.session.scene())
    for pixels in SCENES[10:14]:
        teacher.see(pixels)
    assert (kept(teacher), write_link(teacher.session.scene())) == before and len(before[1]) < 300
    assert teacher.send("undo").shown.values["source"] == "sketch"


def test_the_test_holds_out_whole_recordings_and_shows_how_single_frames_would_flatter():
    teacher = Teacher(*[0, 1, 2] * 7).set(k=1)
    images = teacher.collection.image_set
    held_out = {pixels.tobytes() for scene in (3, 4, 5, 18, 19, 20) for pixels in frames_of(scene)}
    assert {pixels.tobytes() for pixels in images.test_images} == held_out and len(images.train_labels) == 75
    reference = KNeighborsClassifier(1).fit(images.train_images.reshape(75, -1) * 1.0, images.train_labels)
    accuracy = reference.score(images.test_images.reshape(30, -1) * 1.0, images.test_labels)
    assert f"Test: {accuracy:.0%} of 30 held-out frames" in text_of(teacher.frame["panel"]) and accuracy < 0.7
    assert "would flatter it, with 100%" in teacher.takeaway


def test_no_flattery_is_claimed_where_there_is_none():
    teacher = Teacher()
    for label in range(3):
        teacher.record(label, frames_of(label, 10)[:5]).record(label, frames_of(label, 10)[5:])
    assert "Test: 100%" in text_of(teacher.frame["panel"]) and "flatter" not in teacher.takeaway


def test_a_class_with_too_few_recordings_is_told_what_it_needs():
    teacher = Teacher(0, 0, 1)
    assert "Record one more of “paper”, two of “scissors”." in teacher.takeaway
    assert teacher.collect("use").shown.page == "cifar-predictions" and teacher.workspace.own_images is None


def test_one_press_gives_the_lessons_the_set_which_follows_changes_and_outlasts_the_session():
    teacher = Teacher(0, 1, 2, 0, 1, 2).collect("use").settle()
    assert (teacher.shown.page, teacher.shown.values["view"]) == ("class-templates", "templates")
    assert "Your recordings: templates learned from 15 images" in teacher.takeaway
    teacher.record(0, frames_of(9)).settle()
    assert "Your recordings: templates learned from 20 images" in reloaded(teacher).settle().takeaway
    assert "too few examples, so this shows" in teacher.collect("remove-all").settle().takeaway


def test_removals_can_be_put_back_and_undo_and_reset_remove_nothing():
    teacher = Teacher(0, 0, 1, 2)
    whole = teacher.collection
    teacher.click("Remove recording 1 (5 frames) of rock").click("Remove the class paper")
    assert teacher.collection.class_names == ("rock", "scissors")
    assert np.array_equal(teacher.collection.images, frames_of(1) + frames_of(3))
    teacher.click("Empty every class")
    assert len(teacher.collection.labels) == 0
    for _ in range(4):
        teacher.collect("put-back")
    assert teacher.send("undo").send("reset").collection is whole


def test_a_sketch_moves_from_the_pad_to_its_class_once():
    teacher = Teacher(source="sketch").send("paint", name="sketch", paint=red_rows(3)).press("add-1")
    added = teacher.collection.images[10]
    assert (
        (added[:3] == (255, 0, 0)).all() and (added[3:] == 255).all() and teacher.collection.labels[10] == 1
    )
    assert teacher.takeaway.startswith("Draw on the pad")
    teacher.send("undo").press("add-2")
    assert "among the examples already" in teacher.frame["top"] and len(teacher.collection.labels) == 16


@pytest.mark.parametrize(
    ("name", "refusal"), [(" ", "1 to 24 letters"), ("x" * 25, "1 to 24 letters"), ("PAPER", "of its own")]
)
def test_a_bad_name_is_refused(name, refusal):
    teacher = Teacher().collect("rename", text=name)
    assert refusal in teacher.frame["top"] and teacher.collection.class_names[0] == "rock"


def test_there_are_two_to_four_classes():
    teacher = Teacher().collect("rename", text="Class 4").collect("add-class").collect("add-class")
    assert teacher.collection.class_names[3:] == ("class 5",) and "2 to 4" in teacher.frame["top"]
    for _ in range(3):
        teacher.collect("remove-class")
    assert len(teacher.record(3, frames_of(0)).collection.classes) == 2


def test_names_stay_text_and_the_zip_and_the_program_repeat_the_test(tmp_path):
    teacher = Teacher(*[0, 1, 2] * 3)
    for label, name in enumerate(['<i>"$x*', "../test", "..?test"]):
        teacher.collect("rename", label=label, text=name)
    frame = teacher.see(SCENES[0]).frame
    assert 'labeled <i>"$x*,' in teacher.takeaway and "<i>" not in frame["figure"] + frame["takeaway"]
    (tmp_path / "images.zip").write_bytes(raw := exported(teacher, "images.zip"))
    images, left_out = sources.read_image_zip(raw, "Again")
    for part in ("train_images", "train_labels", "test_images", "test_labels"):
        assert np.array_equal(getattr(images, part), getattr(teacher.collection.image_set, part))
    assert not left_out and f"Test: {float(printed(teacher).split()[-1]):.0%}" in text_of(frame["panel"])


def test_full_classes_refuse_more_and_leave_most_of_the_browsers_storage_free():
    teacher = Teacher().collect("add-class")
    for scene in range(28):
        teacher.record(scene % 4, frames_of(scene, 14))
    assert np.bincount(teacher.collection.labels).tolist() == [90] * 4
    assert "“rock” is full" in teacher.record(0, frames_of(40)).frame["top"]
    assert text_of(teacher.frame["figure"]).count("Full: 90 frames") == 4
    assert len(kept(teacher)["taught-camera"][0]) < 1_500_000
    assert reloaded(teacher).workspace.teaching.collection("camera").classes == teacher.collection.classes
    taps = Teacher(*[0] * 17)
    assert len(taps.collection.labels) == 80 and "Full: 16 recordings" in taps.frame["figure"]


def test_a_damaged_collection_gets_a_sentence():
    text = kept(Teacher(0))["taught-camera"][0].replace('"paper"', '"rock"')
    teacher = Teacher().send("restore", items={"taught-camera": [text]})
    assert "cannot be read" in teacher.frame["top"] and len(teacher.collection.labels) == 0


def test_other_lessons_name_generated_sketches_and_tied_votes():
    visitor = Visitor("beyond-pixels")
    visitor.workspace.use_images("sketch", visitor.shown)
    visitor.set(view="features", image=1).settle()
    assert "15 of the examples are generated" in visitor.takeaway
    assert "after a tie" in visitor.frame["figure"]
    assert "after a tie" not in visitor.set(k=1).settle().frame["figure"]
