"""The shift, the green car and the repainted background again, on pixels and on the network."""

from functools import partial

import numpy as np

from sources import ImageSet, write_csv
from ui.lessons.beyond_pixels.descriptions import LEARNED, NEIGHBORS, describe_and_score
from ui.lessons.beyond_pixels.pieces import answer, meter, training_note, unknown
from ui.lessons.beyond_pixels.trick_rates import (
    TRICKS,
    TRIED,
    Trial,
    Trick,
    answers_to,
    network_in_python,
    opening_images,
    searched_count,
    tried_class,
    try_tricks,
)
from ui.runtime.html import Content, bold, progress_bar, sentence, tag
from ui.runtime.image_library import CIFAR
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_choice import ChosenImage, choose_image, image_in_python
from ui.widgets.image_sets import choose_images, linear_in_python, program_on_images, ready_linear
from ui.widgets.markup import counted, percent, picture, share_formula


def old_tricks(stage: Stage) -> None:
    images = choose_images(stage)
    titles = {name: trick.title for name, trick in TRICKS.items()}
    name = stage.choice("trick", "Trick", titles, help="A change that fooled pixels in an earlier lesson")
    ready_linear(stage, images)  # an exported site brings it, so the next job need not train
    image = choose_image(stage, images, stage.result("Choosing an image", opening_images, images)[name])
    revealed = stage.toggle("network", "Show the network", True, help="Off: guess whether it is fooled too")
    trick, who = TRICKS[name], _classifier_names(images)
    shown = len(who) if revealed else len(who) - 1

    pair = np.array([image.pixels, trick.alter(image.pixels)])
    job = stage.job(try_tricks, images)
    trial, answers = (job.value or {}).get(name), _answers(stage, images, pair)
    label = tried_class(images, trick)
    tested = counted(len(trial.labels), "test image") if trial else "test images"
    tested += "" if label is None else f" labeled {images.class_names[label]}"

    heads = (
        tag(""),
        [
            tag(".column", bold(title), picture(pixels, title, 14.5))
            for title, pixels in zip((image.title, trick.result), pair, strict=True)
        ],
        tag(".over", bold(f"Over {tested}"), tag(".muted", "How many answers change"))
        if trial
        else tag(".over", progress_bar(job.fraction, "Trying it on many test images")),
    )
    rows = [
        tag(
            ".contender",
            tag(".who", bold(title), tag(".muted", f"on {reads}")),
            _results(images, image, at, answers, trial) if at < shown else unknown(),
        )
        for at, (title, reads) in enumerate(who)
    ]
    stage.figure(tag(".trial", tag(".contender.heads", heads), rows), width=58, height=35)

    meanwhile = "One image proves little, so the trick is being tried on many."
    stage.takeaway(_verdict(images, trick, trial, tested, shown) if trial else meanwhile)
    stage.note(training_note(images))
    if images.origin != CIFAR:
        stage.note("It does not know their classes, so its answer is a k-NN vote on its features.")
    rates = _rates(trial)[:shown].tolist() if trial else []
    table = [(f"{title} on {reads}", *rate) for (title, reads), rate in zip(who, rates, strict=False)]
    header = ["classifier", "right before", "right after", "answer changed"]
    stage.export("Rates (CSV)", "tricks.csv", partial(write_csv, header, table))
    stage.program(_in_python, images, image, trick, shown)
    stage.explain(
        f"""Each classifier answers twice for each test image: as it is, and after the trick. k-NN searches
        {counted(searched_count(images), "training image")} by the L2 distance. A network is not safe from
        tricks. Pooling forgives small shifts, and it trained on slightly shifted images, but it also learns
        any color or background that goes with a class. The shares of answers that change:""",
        *(
            rf"\text{{{title} on {reads}}}: \quad {share_formula(int(np.sum(old != new)), len(old))}"
            for (title, reads), (old, new) in zip(who, trial.answers[:shown] if trial else [], strict=False)
        ),
        source=(trick.function,),
    )


def _classifier_names(images: ImageSet) -> list[tuple[str, str]]:
    """Each one's name, and what it reads."""
    knn = f"{min(NEIGHBORS, searched_count(images))}-NN"
    return [
        (knn, "pixels"),
        ("Linear", "pixels"),
        ("Network" if images.origin == CIFAR else knn, "learned features"),
    ]


def _answers(stage: Stage, images: ImageSet, pair: np.ndarray) -> np.ndarray | None:
    learned = None
    if images.origin != CIFAR:
        learned = stage.job(describe_and_score, images, LEARNED, searched_count(images)).value
        if learned is None:
            return None
    return stage.job(answers_to, images, learned, pair.tobytes()).value


def _rates(trial: Trial) -> np.ndarray:
    """For each classifier, the shares that are right before, right after, and changed."""
    changed = trial.answers[:, 0] != trial.answers[:, 1]
    return np.column_stack([(trial.answers == trial.labels).mean(axis=2), changed.mean(axis=1)])


def _results(
    images: ImageSet, image: ChosenImage, at: int, answers: np.ndarray | None, trial: Trial | None
) -> Content:
    said: list[Content] = [tag("span.answer.muted", "…")] * 2
    if answers is not None:
        said = [answer(label, image.label, images.class_names) for label in answers[at]]
    if trial is None:
        return said
    before, after, changed = _rates(trial)[at]
    right = tag(".muted", f"right: {percent(before)} → {percent(after)}")
    return said, tag(".rates", bold(percent(changed)), meter(changed), right)


def _verdict(images: ImageSet, trick: Trick, trial: Trial, tested: str, shown: int) -> Content:
    knn, linear, learned = (f"*{percent(changed)}*" for _, _, changed in _rates(trial))
    words = f"Over $tested, {trick.cause} changes {knn} of k-NN’s answers "
    words += f"and {linear} of the linear classifier’s."
    if shown == len(trial.answers):
        words += f" {'For the network' if images.origin == CIFAR else 'On learned features'} it is {learned}."
    return sentence(words, tested=tested)


def _in_python(images: ImageSet, image: ChosenImage, trick: Trick, shown: int) -> Lines:
    count, label, function = searched_count(images), tried_class(images, trick), trick.function
    knn = f"engine.KNearestNeighbors({min(NEIGHBORS, count)})"
    arguments = ", ".join(map(str, trick.arguments))
    predictors = ["knn.predict", "linear.predict", "network"][:shown]
    return program_on_images(
        images,
        "import numpy as np",
        f"from classifier_lab.engine.{function.__module__.split('.')[-1]} import {function.__name__}",
        f"X, y = data.train_images[:{count}], data.train_labels[:{count}]",
        f"knn = {knn}.train(X, y)",
        linear_in_python(images),
        network_in_python(images) if "network" in predictors else "",
        image_in_python(image),
        f"rows = slice({TRIED})"
        if label is None
        else f"rows = np.flatnonzero(data.test_labels == {label})[:{TRIED}]",
        "plain, labels = np.array([image, *data.test_images[rows]]), data.test_labels[rows]",
        f"altered = np.array([{function.__name__}(each, {arguments}) for each in plain])",
        f"for predict in {', '.join(predictors)}:",
        "    (was, *before), (now, *after) = predict(plain), predict(altered)",
        '    print(data.class_names[was], "to", data.class_names[now], end=": ")',
        '    print("right", np.mean(labels == before), "then", np.mean(labels == after), end=", ")',
        '    print("changed", np.not_equal(before, after).mean())',
    )
