"""By a scene's title: what must hold before and after its reveal, and how a student solves a challenge."""

from tests.ui.lecture_claims import images, points, weights
from tests.ui.lecture_claims.reading import Step
from ui.scenes.lecture import built_in_scenes

HOLDS = points.HOLDS | images.HOLDS | weights.HOLDS
SOLVES = points.SOLVES | images.SOLVES | weights.SOLVES
SCENES = {scene.title: scene for scene in built_in_scenes()}


def at_scene(new_visitor, title):
    visitor = new_visitor(SCENES[title].page)
    visitor.workspace.show_scene(list(SCENES).index(title))
    return visitor.open(SCENES[title].page).settle()


def check_answer(new_visitor, title):
    visitor, scene = at_scene(new_visitor, title), SCENES[title]
    before = Step(visitor.shown)
    after = Step(visitor.send("next").settle().shown) if scene.asks else before
    assert set(scene.controls or ()) <= before.shown.controls.keys() | after.shown.controls.keys()
    assert not visitor.workspace.notice
    assert HOLDS[title](before, after), (before.says, after.says)


def check_challenge(new_visitor, title):
    visitor, scene = at_scene(new_visitor, title), SCENES[title]
    assert not visitor.shown.meets(scene.goal)
    assert visitor.send("solution").settle().shown.meets(scene.goal)
    assert not visitor.workspace.progress.has_done(scene)
    SOLVES[title](visitor.send("reset").settle())
    assert "Solved" in visitor.settle().frame["guide"]
    assert visitor.workspace.progress.has_done(scene)
