"""Playing a lecture: in the hall, in study mode, and from a link."""

import json
from pathlib import Path

import pytest

from harness.visitor import Visitor, text_of
from tests.ui.helpers import noise_images, own_set
from tests.ui.test_kept_work import reloaded
from ui.runtime.scene_text import background
from ui.scenes.format import Choice, Scene, SceneError, read_link, read_scenes, write_link
from ui.scenes.lecture import built_in_scenes

PAGE = "nearest-neighbors"
OUTVOTED, STATEMENT = read_scenes((Path(__file__).parent / "stored/lecture-3.json").read_bytes())
CHALLENGE = next(scene for scene in built_in_scenes() if scene.goal and scene.page == PAGE)


def playing(*scenes, presenting=False):
    visitor = Visitor()
    visitor.presenting = presenting
    visitor.workspace.lecture.use(scenes)
    return visitor.send("start")


def words(visitor):
    return text_of(visitor.frame["top"] + visitor.frame["guide"])


def test_a_student_sees_no_answer_before_the_pick_and_every_reason_after_it():
    visitor = playing(OUTVOTED)
    later = [OUTVOTED.answer, "All three of them vote", *(choice.reason for choice in OUTVOTED.choices)]
    assert "Count the points" in words(visitor) and not any(text in words(visitor) for text in later)
    visitor.set(k=2).send("add", board="main", at=[(0, 4)]).send("pick", scene=OUTVOTED.key, choice=0)
    assert all(text in words(visitor) for text in [*later, OUTVOTED.question, "Not quite"])
    assert (len(visitor.shown.boards[0].points), visitor.shown.values["k"]) == (3, 3)
    assert "1 of 1 questions answered" in words(reloaded(visitor))


def test_a_late_or_impossible_pick_does_nothing():
    visitor = playing(OUTVOTED).send("pick", scene=STATEMENT.key, choice=0)
    assert not visitor.send("pick", scene=OUTVOTED.key, choice=2).workspace.lecture.answered


def test_the_hall_skips_challenges_and_leaves_the_students_progress_alone():
    visitor = playing(OUTVOTED, CHALLENGE, STATEMENT, presenting=True)
    assert "Next: Two points" in text_of(visitor.frame["notes"])
    assert "2/2Two points" in words(visitor.send("pick", scene=OUTVOTED.key, choice=1).send("next"))
    assert visitor.workspace.records["browser"] == {}
    visitor.presenting = False
    assert "Challenge 1/1" in words(visitor.send("previous"))


def test_a_scene_stays_editable_through_its_reveal_and_one_key_resets_it():
    visitor = playing(OUTVOTED).send("add", board="main", at=[(0, 4)]).send("next")
    assert (len(visitor.shown.boards[0].points), visitor.shown.values["k"]) == (4, 3)
    visitor.send("reset")
    assert (len(visitor.shown.boards[0].points), visitor.shown.values["k"]) == (3, 1)


def test_an_answer_does_not_outlast_a_change_to_its_scene():
    student, hall = (playing(OUTVOTED, presenting=on).send("next").set(pen=2) for on in (False, True))
    assert "as it was set up" not in words(student) and OUTVOTED.answer in words(hall)
    assert "as it was set up" in words(student.set(k=1))
    assert OUTVOTED.answer not in words(hall.set(k=1)) and text_of(hall.shown.sentence) in words(hall)


def test_the_hall_is_still_told_that_pictures_are_generated():
    scene = Scene(page="the-problem", settings={"images": "generated"})
    assert "not CIFAR-10" in playing(scene, presenting=True).settle().takeaway


def test_the_built_in_lecture_leaves_ones_own_images_for_those_it_speaks_of(with_cifar):
    visitor = Visitor("the-problem")
    visitor.workspace.use_images(own_set(noise_images(4)), visitor.shown)
    assert visitor.set().send("next").settle().shown.values["images"] == "cifar"


def test_a_link_keeps_the_question_and_an_answer_only_while_it_holds():
    lecturer = playing(OUTVOTED).send("next")
    student = Visitor().send("link", fragment=write_link(lecturer.session.scene_to_share()))
    assert student.workspace.lecture.scene == OUTVOTED and student.workspace.lecture.asking
    assert not student.workspace.lecture.is_own
    changed = read_link(write_link(lecturer.set(k=2).session.scene_to_share()))
    assert (changed.question, changed.answer, changed.settings["k"]) == (OUTVOTED.question, "", 2)
    assert OUTVOTED.question not in words(student.send("link", fragment=write_link(Scene(page=PAGE))))


def test_the_short_link_of_a_built_in_scene_opens_it_in_its_place_with_its_notes():
    scene = built_in_scenes()[1]
    lecture = Visitor().send("link", fragment=write_link(scene.without_notes())).workspace.lecture
    assert (lecture.step, lecture.scene) == (2, scene)


def test_a_scenes_text_stays_text_and_its_formula_is_typeset():
    text = "<i>$a *b*</i>: &amp;"
    fields = ("title", "definition", "formula", "code", "question", "answer", "notes")
    choices = [Choice(text=text, reason=text, right=right) for right in (True, False)]
    for presenting in (False, True):
        visitor = playing(
            Scene(page=PAGE, choices=choices, **dict.fromkeys(fields, text)), presenting=presenting
        )
        frame = visitor.send("next").send("dialog", name="lecture").frame
        assert "<i>" not in json.dumps(frame | {"keep": {}}) and text in words(visitor)
    assert background(Scene(page=PAGE, formula="√{a_p^2 < b_{ij}}")) == (
        '<p class="scene-formula">√<span class="root">'
        "a<sub>p</sub><sup>2</sup> &lt; b<sub>ij</sub></span></p>"
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"choices": [{"text": "a"}, {"text": "b"}]}, "exactly one"),
        ({"controls": ["k", "metric", "tool"]}, "at most 2 controls"),
        ({"notes": "a" * 3001}, "3,000 fit"),
    ],
)
def test_a_scene_that_could_not_be_taught_is_refused(fields, cause):
    with pytest.raises(SceneError, match=cause):
        read_scenes(
            json.dumps({"format": "classifier-lab", "version": 3, "scenes": [{"page": PAGE, **fields}]})
        )


@pytest.mark.parametrize("presenting", [False, True])
def test_undo_stays_within_a_step_and_takes_back_a_reset(presenting):
    second = OUTVOTED.model_copy(update={"settings": OUTVOTED.settings | {"k": 2}})
    visitor = playing(OUTVOTED, second, presenting=presenting).send("next")
    assert visitor.send("undo").shown.values["k"] == 3
    assert visitor.send("next").set(k=1).send("reset").send("undo").shown.values["k"] == 1
    assert visitor.send("undo").send("undo").shown.values["k"] == 2


def test_in_the_hall_undo_brings_back_a_drawing_that_a_slip_of_the_clicker_replaced():
    visitor = playing(OUTVOTED, OUTVOTED, presenting=True).send("next").send("add", board="main", at=[(0, 4)])
    assert len(visitor.send("next").send("undo").shown.boards[0].points) == 4


def test_going_back_does_not_answer_a_question_that_the_student_has_skipped():
    visitor = playing(OUTVOTED, STATEMENT)
    visitor.workspace.show_scene(1)
    assert visitor.open(STATEMENT.page).send("previous").workspace.lecture.asking


def test_a_challenge_names_a_broken_rule_counts_on_release_and_stays_explained():
    scene = next(scene for scene in built_in_scenes() if scene.goal == "cat-by-weights")
    visitor, solution = playing(scene), scene.reveal.settings
    assert "needs as it was" in words(visitor.set(b0=1000))
    assert visitor.session.scene_to_share() == scene
    assert "Solved" in words(visitor.send("undo").send("set", values=solution, dragging=True))
    assert not visitor.workspace.progress.has_done(scene)
    assert scene.answer in words(visitor.open(scene.page).send("reset"))
