"""Visitors on generated pictures, at the moment when CIFAR-10 turns up."""

import pytest

from harness.visitor import Visitor, text_of
from ui.scenes.format import write_link

PAGE = "cifar-predictions"


@pytest.fixture
def arrive(cifar_dir, without_cifar, monkeypatch):
    return lambda: monkeypatch.setenv("CIFAR10_DIR", str(cifar_dir))


def state(visitor):
    return visitor.settle().shown.values["images"], text_of(visitor.frame["top"]).partition("has arrived")[2]


def test_one_who_waits_is_moved_and_told(arrive):
    visitor = Visitor(PAGE).settle()
    arrive()
    assert state(visitor.open(PAGE)) == ("cifar", ", and the lessons now use it.Dismiss")


def test_an_idle_one_gets_the_picture_they_clicked_and_is_told(arrive):
    visitor = Visitor(PAGE).settle()
    arrive()
    assert state(visitor.set(image=7)) == ("generated", ". Choose it under Images.Dismiss")
    assert state(visitor.set(images="cifar")) == ("cifar", "")


def test_one_who_chose_generated_pictures_keeps_them_and_is_told(arrive):
    visitor = Visitor(PAGE).set(images="generated").settle()
    arrive()
    assert state(visitor.open(PAGE)) == ("generated", ". Choose it under Images.Dismiss")


def test_a_link_names_generated_pictures_only_if_they_were_chosen(arrive):
    visitor = Visitor(PAGE).settle()
    unchosen, chosen = (
        write_link(visitor.session.scene()),
        write_link(visitor.set(images="generated").session.scene()),
    )
    arrive()
    assert state(Visitor().send("link", fragment=unchosen))[0] == "cifar"
    assert state(Visitor().send("link", fragment=chosen))[0] == "generated"
