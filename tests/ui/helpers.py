"""What the lessons' tests share: a visitor's own set, and what Share offers."""

import contextlib
import csv
import io

import numpy as np

import engine
import sources


def noise_images(count):
    return np.random.default_rng(0).integers(0, 256, (count, 32, 32, 3), np.uint8)


def own_set(pixels, train=slice(None), test=slice(None), names=("<i>x</i>", "$x$")):
    """Two classes take turns in each split. The default names must stay text wherever they show."""
    train, test = pixels[train], pixels[test]
    return sources.ImageSet("Mine", names, train, np.arange(len(train)) % 2, test, np.arange(len(test)) % 2)


def exported(visitor, file_name):
    return next(export.make() for export in visitor.shown.exports if export.file_name == file_name)


def exported_rows(visitor, file_name):
    """Of a CSV file, without its header."""
    return list(csv.reader(io.StringIO(exported(visitor, file_name).decode("utf-8-sig"))))[1:]


def run_python(visitor):
    """The names that the view's program leaves behind."""
    program = visitor.shown.python().replace("from classifier_lab import engine, sources", "")
    names = {"engine": engine, "sources": sources}
    exec(program.replace("classifier_lab.", ""), names)
    return names


def printed(visitor):
    """What the view's program prints."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        run_python(visitor)
    return output.getvalue()
