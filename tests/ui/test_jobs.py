import itertools
import time

from ui import jobs


def finished(job):
    job.wait(10)
    assert job.done
    return job


def test_identical_requests_are_computed_once():
    calls = []

    def square(number):
        calls.append(number)
        yield 1.0, number**2

    assert [finished(jobs.watch(square, number)).value for number in (3, 3, 4, 3)] == [9, 9, 16, 9]
    assert calls == [3, 4]


def endless(name):
    for count in itertools.count():
        time.sleep(0.002)
        yield None, count


def test_abandoned_work_stops_and_resumes_where_it_was(monkeypatch):
    monkeypatch.setattr(jobs, "ABANDONED_AFTER_SECONDS", 0.05)
    job = jobs.watch(endless, "abandoned")
    while job._scheduled:
        time.sleep(0.01)
    paused_at = job.value
    time.sleep(0.1)
    assert job.value == paused_at
    assert jobs.watch(endless, "abandoned") is job and job._scheduled


def test_long_jobs_do_not_hold_up_a_short_one():
    def short():
        yield 1.0, "done"

    long_ones = [jobs.watch(endless, number) for number in range(5)]
    assert finished(jobs.watch(short)).value == "done"
    assert not any(job.done for job in long_ones)


def test_a_failure_is_kept_until_it_is_forgotten():
    attempts = itertools.count()

    def flaky():
        yield 1.0, 1 / next(attempts)

    failed = finished(jobs.watch(flaky))
    assert isinstance(failed.error, ZeroDivisionError)
    jobs.forget(failed)
    assert finished(jobs.watch(flaky)).value == 1
