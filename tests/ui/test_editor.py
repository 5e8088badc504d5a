"""The Lecture dialog."""

from base64 import b64encode

from harness.visitor import Visitor, text_of
from tests.ui.test_kept_work import reloaded
from tests.ui.test_study import OUTVOTED, PAGE, STATEMENT, playing
from ui.runtime.editor import stamp_of
from ui.scenes.format import write_scenes
from ui.scenes.lecture import built_in_scenes


def on_row(visitor, row, type="arrange", **details):
    return visitor.send(type, row=row, stamp=stamp_of(visitor.workspace.outline.rows[row].scene), **details)


def titles(visitor):
    return [scene.title for scene in visitor.workspace.lecture.scenes]


def test_the_scene_in_view_stays_in_view_while_the_list_changes_around_it():
    visitor = playing(OUTVOTED, STATEMENT).send("next")
    on_row(on_row(visitor, 0, action="down"), 1, "reword", words={"title": "New"})
    assert (titles(visitor), visitor.workspace.lecture.step) == (["Two points", "New"], 3)
    visitor.send("arrange", action="add")
    assert (titles(visitor), visitor.workspace.lecture.step) == (["Two points", "New", ""], 4)


def test_a_click_on_an_outdated_list_hits_nothing():
    visitor = playing(OUTVOTED, STATEMENT).send("arrange", action="remove", row=0, stamp=stamp_of(STATEMENT))
    assert len(titles(visitor.send("arrange", action="remove", row=7, stamp=""))) == 2


def test_starting_over_loses_no_scene_that_one_wrote():
    visitor = reloaded(playing(OUTVOTED, built_in_scenes()[0], STATEMENT).send("arrange", action="empty"))
    assert titles(visitor.send("next").send("start").send("resume")) == []
    assert titles(on_row(on_row(visitor, 1, action="put-back"), 0, action="put-back")) == [
        "Outvoted",
        "Two points",
    ]


def test_words_that_cannot_be_kept_are_named_until_they_are_mended():
    visitor = on_row(playing(OUTVOTED).send("dialog", name="lecture"), 0, action="edit")
    on_row(visitor, 0, "reword", words={"choices": [{"text": "Only", "right": True}, {"text": " "}]})
    on_row(visitor, 0, "reword", words={"marked": "1, 2"})
    assert "two or more choices" in text_of(visitor.frame["editor"])
    assert "two or more choices" in visitor.send("arrange", action="close").frame["top"]
    assert visitor.workspace.lecture.scenes == (OUTVOTED.model_copy(update={"marked": (1, 2)}),)


def test_a_scene_that_loses_its_answer_loses_that_step():
    visitor = playing(STATEMENT.model_copy(update={"answer": "Yes."})).send("next")
    assert on_row(visitor, 0, "reword", words={"answer": ""}).workspace.lecture.step == 0


def test_a_file_opens_however_it_was_encoded_and_a_refusal_names_its_cause():
    def opened(content):
        return Visitor(PAGE).send("dialog", name="lecture").send("open-file", content=content)

    assert titles(opened(b64encode(write_scenes([OUTVOTED]).encode("utf-16")).decode())) == ["Outvoted"]
    assert "limit of 5 MB" in opened(None).frame["editor"]
    assert "holds no scenes" in opened(b64encode(write_scenes([]).encode()).decode()).frame["editor"]


def test_a_reveal_is_the_view_from_before_the_scene_was_opened_for_editing():
    visitor = playing(OUTVOTED).send("leave-lecture").set(k=2).send("dialog", name="lecture")
    on_row(on_row(visitor, 0, action="edit"), 0, action="reveal-here")
    assert visitor.workspace.lecture.scenes[0].reveal.settings["k"] == 2
