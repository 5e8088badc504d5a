"""The built-in lecture: each answer and each challenge, held against what the engine computes."""

import pytest

from harness.visitor import Visitor
from tests.ui.lecture_claims.checks import HOLDS, SOLVES, check_answer, check_challenge


@pytest.mark.parametrize("title", HOLDS)
def test_the_answer_is_what_the_engine_computes(either_images, title):
    check_answer(Visitor, title)


@pytest.mark.parametrize("title", SOLVES)
def test_a_challenge_starts_unsolved_and_can_be_solved(either_images, title):
    check_challenge(Visitor, title)
