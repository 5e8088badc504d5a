"""k-NN on the visitor's own examples, asked about the picture on the pad or in front of the camera."""

import numpy as np
from markupsafe import Markup

from engine import KNearestNeighbors
from engine.plain import plain_knn
from sources.images.collection import Collection
from ui.lessons.cifar_predictions.teach.classes import class_list, collecting
from ui.lessons.cifar_predictions.teach.held_out import offer_set, say_test_result
from ui.lessons.cifar_predictions.teach.live_picture import Live, camera, choose_source, sketch_pad
from ui.runtime.html import Content, event_button, sentence, tag
from ui.runtime.stage import Stage
from ui.runtime.teaching import SKETCH
from ui.widgets.board_controls import choose_metric, usable_k
from ui.widgets.markup import class_bars, class_name, marker, picture

MOST_NEIGHBORS = 9


def teach(stage: Stage) -> None:
    stage.widen()
    source, switch = choose_source(stage)
    wanted = stage.slider("k", "Neighbors k", 1, MOST_NEIGHBORS, 5, help="How many nearest examples vote")
    metric = choose_metric(stage)
    live = sketch_pad(stage) if source == SKETCH else camera(stage)
    collection = stage.teaching.collection(source)

    k = usable_k(stage, wanted, len(collection.labels), "example")
    formula = r"d_1 = \sum_p |a_p - b_p|" if metric == "l1" else r"d_2 = \sqrt{\sum_p (a_p - b_p)^2}"
    if live.pixels is None or not k:
        answer: Content = tag("p.teach-empty", "The answer will show here, with the nearest examples.")
        stage.takeaway(live.advice)
    else:
        answer, nearest = _classify(stage, collection, live, k, metric)
        formula += rf" = {nearest:.0f} \text{{ to the nearest example}}"
    stage.figure(
        tag(
            ".teach",
            tag(".teach-live", switch, live.markup),
            tag(".teach-answer", answer),
            class_list(stage, source, live),
        ),
        width=80,
        height=31,
    )

    say_test_result(stage, source, wanted, metric)
    help = "Make these examples the image set of every lesson, and see their templates"
    use, untestable = collecting(source, "use"), collection.image_set is None
    stage.control(
        event_button(".action.primary", use, "Use in every lesson", title=help, disabled=untestable)
    )
    offer_set(stage, collection, wanted, metric)
    stage.explain(
        """Training is only remembering: each example is kept as 32 × 32 pixels with its label. The live
        picture is new, so it is compared with all of them, pixel by pixel, and the k nearest vote.
        Move to one side or change the light, and see how little it takes to fool it.

        The test sets aside the second recording or sketch of each class, and every fifth after it, and
        classifies those by the rest. The frames of one recording are nearly the same picture, so they stay
        together. A test frame with a twin among the training images would be too easy.""",
        formula,
        source=(plain_knn,),
    )


def _classify(stage: Stage, collection: Collection, live: Live, k: int, metric: str) -> tuple[Content, float]:
    """The answer, and the distance to the nearest example."""
    images, labels, names = collection.images, collection.labels, collection.class_names
    knn = stage.cached(
        "teach", (collection, metric), lambda: KNearestNeighbors(1, metric).train(images, labels)
    )
    rows, distances = knn.neighbors(np.array([live.pixels]), k)
    winner, votes = int(knn.vote(rows)[0]), np.bincount(labels[rows[0]], minlength=len(names))
    most = votes[winner]
    if len(set(labels.tolist())) == 1:
        words = "Only $name has examples, so every picture is called that. Teach another class."
    elif np.sum(votes == most) > 1:
        words = f"The vote of the {k} nearest examples is tied. Of the tied classes, *$name* comes closest."
    elif k == 1:
        words = "The nearest example is labeled *$name*, so that is the answer."
    else:
        share = f"All {k}" if most == k else f"{most} of the {k}"
        words = f"*{share}* nearest examples are labeled *$name*, so that is the answer."
    stage.takeaway(sentence(words, name=class_name(winner, names)))
    answer = [
        tag(".teach-verdict", class_name(winner, names)),
        class_bars(votes, names, "{:.0f}".format, lead=winner, reach=k),
        tag("span.muted", "Nearest examples"),
        tag(".teach-neighbors", [_neighbor(collection, row) for row in rows[0]]),
    ]
    return answer, distances[0, 0]


def _neighbor(collection: Collection, row: int) -> Markup:
    label = collection.labels[row]
    shown = picture(collection.images[row], f"A neighbor: {collection.class_names[label]}", 6)
    return tag("span.cifar-predictions-badged", shown, marker(label))
