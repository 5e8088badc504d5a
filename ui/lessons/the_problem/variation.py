"""Variation within a class: its most unlike images, and a stranger that is closer."""

from dataclasses import dataclass

import numpy as np
from markupsafe import Markup

from engine.variation import distance_table, most_unlike
from sources import ImageSet, write_csv
from ui.runtime.html import bold, tag
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.image_choice import class_called
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import class_name, counted, percent, picture, stat, stats

MEMBERS, STRANGERS = 500, 1000  # the first so many training images, of the class and of the others
SHOWN = 18


@dataclass(frozen=True)
class Spread:
    unlike: np.ndarray  # training rows; the first two are the farthest pair
    from_first: np.ndarray  # the distance of each
    stranger: int  # the row of another class that is nearest to the first
    to_strangers: np.ndarray  # from the first
    members: int
    within: float  # the mean distance inside the class
    between: float  # and from it to the others


def variation(stage: Stage) -> None:
    images = choose_images(stage)
    names = images.class_names
    label = stage.select(
        "class", "Class", dict(enumerate(names)), class_called(images, "cat"), help="Whose images to compare"
    )
    revealed = stage.toggle(
        "stranger", "Compare with other classes", True, help="Find the nearest image with another label"
    )
    if np.count_nonzero(images.train_labels == label) < 2:
        stage.figure(tag(".waiting", "Nothing to compare."))
        return stage.takeaway(
            bold(class_name(label, names)), " has only one training image. Choose another class."
        )
    spread = stage.result("Comparing every pair", _measure, images, label)
    first, second, *rest = spread.unlike.tolist()
    apart, nearest = spread.from_first[1], spread.to_strangers.min()

    def shown(row: int, width: float) -> Markup:
        return picture(
            images.train_images[row], f"Training image {row}: {names[images.train_labels[row]]}", width
        )

    def named(row: int) -> Markup:
        return tag(
            ".column.problem-named",
            shown(row, 13.5),
            tag("b.problem-cut", class_name(images.train_labels[row], names)),
        )

    pair = [named(first), _gap(apart), named(second)]
    others = [
        bold("More with that label, each as unlike the rest as can be"),
        tag(".row.problem-thumbs", [shown(row, 6.4) for row in rest]),
    ]
    stage.figure(
        tag(".row", [named(spread.stranger), _gap(nearest)] if revealed else None, pair),
        tag(".column", others) if rest else None, width=55, height=33,
    )  # fmt: skip

    closer = percent(np.mean(spread.to_strangers < apart))
    strangers = counted(len(spread.to_strangers), "image")
    if revealed:
        stage.readout(
            tag("p.muted", "Average distance"),
            stats(
                stat(f"{spread.within:,.0f}", "within the class"),
                stat(f"{spread.between:,.0f}", "to other classes"),
            ),
        )
    stage.takeaway(
        "Two images labeled ", bold(class_name(label, names)), " can be ", bold(f"{apart:,.0f}"), " apart",
        [". Of ", strangers, " with other labels, ", bold(closer), " are nearer than that to the middle one."]
        if revealed else ", and a classifier must give both the same answer.",
    )  # fmt: skip
    stage.note(f"L2 distances among {counted(spread.members, 'training image')} of this class.")
    rows = list(zip(spread.unlike.tolist(), spread.from_first.tolist(), strict=True))
    stage.export("Images (CSV)", "unlike.csv", lambda: write_csv(["training_image", "l2_from_first"], rows))
    stage.program(
        lambda: program_on_images(
            images,
            "from classifier_lab.engine.variation import distance_table, most_unlike",
            f"members = data.train_images[data.train_labels == {label}][:{MEMBERS}]",
            "distances = distance_table(members, members)",
            f"print(distances.max(), most_unlike(distances, {SHOWN}))",
        )
    )
    stage.explain(
        """A label covers many shapes, colors, poses and backgrounds. Measured pixel by pixel, that variation
        can be as large as the difference between classes. The farthest pair is usually a dark image
        and a bright one.""",
        rf"\max_{{a, b}} \sqrt{{\textstyle\sum_p (a_p - b_p)^2}} = {apart:.0f}",
        source=(most_unlike,),
    )


def _gap(distance: float) -> Markup:
    return tag(".problem-gap", bold(f"{distance:,.0f}"), tag(".muted", "apart"))


def _measure(images: ImageSet, label: int) -> Steps[Spread]:
    X, is_member = images.train_images, images.train_labels == label
    members, strangers = np.flatnonzero(is_member)[:MEMBERS], np.flatnonzero(~is_member)[:STRANGERS]
    within, between = distance_table(X[members], X[members]), distance_table(X[members], X[strangers])
    unlike = most_unlike(within, SHOWN)
    to_strangers = between[unlike[0]].copy()  # a view would keep the whole table alive
    yield 1.0, Spread(
        members[unlike], within[unlike[0], unlike], int(strangers[to_strangers.argmin()]), to_strangers,
        len(members), within[np.triu_indices(len(members), 1)].mean(), between.mean(),
    )  # fmt: skip
