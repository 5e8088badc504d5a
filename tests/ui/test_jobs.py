import itertools
import threading
import time
import weakref
from contextlib import suppress

import numpy as np
import pytest

from ui.hosts.site.files import Files
from ui.hosts.site.prepared import SiteScheduler
from ui.hosts.streamlit import scheduler as threads
from ui.runtime.jobs import Scheduler


@pytest.fixture(params=[Scheduler, threads.ThreadScheduler])
def scheduler(request):
    return request.param()


def watched(scheduler, work, *arguments):
    job = scheduler.job(work, arguments, keep=True)
    with scheduler.turn():
        scheduler.run(job, newly_watched=True)
    return job


def finished(job):
    assert job.finished.wait(10)
    return job


def test_jobs_step_one_at_a_time_only_during_a_drag(monkeypatch):
    def meet(barrier, name):
        with suppress(threading.BrokenBarrierError):
            barrier.wait()
        yield 1.0, not barrier.broken

    def steps_meet(patience):
        barrier = threading.Barrier(2, timeout=patience)
        return [finished(job).value for job in [watched(scheduler, meet, barrier, name) for name in "ab"]]

    monkeypatch.setattr(threads, "DRAG_LINGERS_SECONDS", 60)
    scheduler = threads.ThreadScheduler()
    assert steps_meet(patience=8) == [True, True]
    scheduler.make_room_for_a_drag()
    assert steps_meet(patience=0.5) == [False, False]


def test_identical_requests_are_computed_once(scheduler):
    calls = []

    def square(number):
        calls.append(number)
        yield 1.0, number**2

    assert [finished(watched(scheduler, square, number)).value for number in (3, 3, 4, 3)] == [9, 9, 16, 9]
    assert calls == [3, 4]


def endless(name):
    for count in itertools.count():
        time.sleep(0.002)
        yield None, count


def value_once_paused(job):
    value = -1
    while value != job.value:
        value = job.value
        time.sleep(0.3)
    return value


def test_abandoned_work_stops_and_resumes_where_it_was(scheduler, monkeypatch):
    monkeypatch.setattr(threads, "ABANDONED_AFTER_SECONDS", 0.2)
    job = watched(scheduler, endless, "abandoned")
    paused_at = value_once_paused(job) or 0
    assert watched(scheduler, endless, "abandoned") is job
    assert value_once_paused(job) > paused_at


def test_long_jobs_do_not_hold_up_a_short_one(scheduler):
    def short():
        yield 1.0, "done"

    long_ones = [watched(scheduler, endless, number) for number in range(5)]
    assert finished(watched(scheduler, short)).value == "done"
    assert not any(job.done for job in long_ones)


def test_a_failure_is_kept_until_it_is_forgotten(scheduler):
    attempts = itertools.count()

    def flaky():
        yield 1.0, 1 / next(attempts)

    failed = finished(watched(scheduler, flaky))
    assert isinstance(failed.error, ZeroDivisionError)
    scheduler.forget(failed)
    assert finished(watched(scheduler, flaky)).value == 1


def test_many_quick_jobs_do_not_push_out_a_slow_one(scheduler):
    runs = []

    def sleep(seconds):
        runs.append(seconds)
        time.sleep(seconds)
        yield 1.0, None

    for _ in range(2):
        while not watched(scheduler, sleep, 0.3).done:
            pass
        watched(scheduler, sleep, 0.3)
        for number in range(100):
            watched(scheduler, sleep, number / 1e9)
    assert runs.count(0.3) == 1


def test_few_abandoned_jobs_are_kept_and_they_push_out_no_result():
    def once(name):
        yield 1.0, name

    scheduler = Scheduler()
    result = weakref.ref(watched(scheduler, once, "result"))
    abandoned = [weakref.ref(scheduler.job(endless, (number,), keep=True)) for number in range(100)]
    assert [job() is not None for job in abandoned] == [False] * 94 + [True] * 6
    assert result().value == "result"


def test_the_site_lets_go_of_earlier_results_but_not_of_those_in_view():
    def numbers(count):
        yield 1.0, np.arange(count)

    scheduler = SiteScheduler(Files(pytest.fail), {})
    in_view = watched(scheduler, numbers, 0)
    results = [weakref.ref(watched(scheduler, numbers, count).value) for count in range(1, 30)]
    assert results[-1]() is not None and sum(result() is not None for result in results) <= 11
    assert watched(scheduler, numbers, 0) is in_view
