"""The built-in lecture: each answer and each challenge, held against what the engine computes."""

import pytest

from harness.visitor import Visitor
from tests.ui.lecture_claims.checks import HOLDS, SCENES, SOLVES, check_answer, check_challenge
from ui.hosts import experiments_of
from ui.scenes.lecture import built_in_scenes
from ui.scenes.names import unknown_names
from ui.scenes.pages import LESSONS


@pytest.mark.parametrize("title", HOLDS)
def test_the_answer_is_what_the_engine_computes(either_images, title):
    check_answer(Visitor, title)


@pytest.mark.parametrize("title", SOLVES)
def test_a_challenge_starts_unsolved_and_can_be_solved(either_images, title):
    check_challenge(Visitor, title)


def test_every_question_and_challenge_is_checked_and_explained():
    assert len(SCENES) == len(built_in_scenes()) and not unknown_names(built_in_scenes())
    assert {title for title, scene in SCENES.items() if scene.asks} <= HOLDS.keys()
    assert {title for title, scene in SCENES.items() if scene.goal} == SOLVES.keys()
    assert len(SOLVES) >= 15
    for title, scene in SCENES.items():
        assert scene.notes and scene.controls is not None, title
        assert all(choice.reason for choice in scene.choices) and bool(scene.hint) == bool(scene.goal), title


def test_every_tab_has_something_to_try():
    views = [view for page in LESSONS for view in experiments_of(page).values()]
    assert [view.title for view in views if not view.try_this] == []
    assert [view.title for view in views if len(set(view.main_controls) - {"readout"}) > 2] == []
