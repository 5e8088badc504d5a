import pytest

from harness import visitor as visitors
from ui.hosts.streamlit import look_ahead
from ui.runtime.view import View
from ui.scenes.format import Scene

PAGE = "nearest-neighbors"


@pytest.mark.parametrize("presenting, expected", [(True, [1, 2, 4, 5]), (False, [1])])
def test_the_hall_has_the_next_steps_worked_out_and_stays_where_it_is(monkeypatch, presenting, expected):
    worked_out = []

    def work(k):
        worked_out.append(k)
        yield 1.0, k

    def experiment(stage):
        if stage.stored("k"):
            stage.takeaway(stage.result("Working", work, stage.stored("k")))

    monkeypatch.setattr(visitors, "experiments_of", lambda page: {"only": View("Only", experiment)})
    monkeypatch.setattr(look_ahead, "PAUSE_SECONDS", 0)
    visitor = visitors.Visitor(PAGE)
    visitor.presenting = presenting
    visitor.workspace.lecture.use(
        [Scene(page=PAGE, settings={"k": k}, goal="tied-vote" * (k == 3)) for k in range(1, 8)]
    )
    look_ahead.LookAhead(visitor.send("start").session).follow()
    look_ahead._worker.submit(int).result()
    assert worked_out == expected
    assert visitor.open(PAGE).takeaway == "1"
    assert visitor.send("next").takeaway == "2" and worked_out.count(2) == 1
