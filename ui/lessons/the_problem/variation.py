"""Variation within a class: its most unlike images, and a stranger that is closer."""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from engine.variation import distance_table, most_unlike
from sources import ImageSet, write_csv
from ui.runtime.html import bold, sentence, tag
from ui.runtime.jobs import Steps
from ui.runtime.stage import Stage
from ui.widgets.image_choice import class_called
from ui.widgets.image_sets import choose_images, program_on_images
from ui.widgets.markup import class_name, counted, percent, picture, stat, stats

MEMBERS, STRANGERS = 500, 1000  # the first so many training images, of the class and of the others
SHOWN, COMPARED_PER_STEP = 18, 125


class Spread(NamedTuple):
    unlike: np.ndarray  # training rows; the first two are the farthest pair
    from_first: np.ndarray  # the distance of each
    stranger: int  # the row of another class that is nearest to the first
    to_strangers: np.ndarray  # from the first
    within: float  # the mean distance inside the class
    between: float  # and from it to the others


def variation(stage: Stage) -> None:
    if stage.brief:
        stage.widen()
    images = choose_images(stage)
    names, cat = images.class_names, class_called(images, "cat")
    label = stage.select("class", "Class", dict(enumerate(names)), cat, help="Whose images to compare")
    help = "Find the nearest image with another label"
    revealed = stage.toggle("stranger", "Compare with other classes", True, help=help)
    name, members = class_name(label, names), min(int(np.sum(images.train_labels == label)), MEMBERS)
    if members < 2:
        stage.figure(tag(".waiting", "Nothing to compare."))
        return stage.takeaway(bold(name), " has fewer than two training images. Choose another class.")
    spread = stage.result("Comparing every pair", _measure, images, label)
    first, second, *rest = spread.unlike.tolist()
    apart, to_strangers = spread.from_first[1], spread.to_strangers

    def shown(row: int, width: float) -> Markup:
        alt = f"Training image {row}: {names[images.train_labels[row]]}"
        return picture(images.train_images[row], alt, width)

    def named(row: int) -> Markup:
        caption = tag("b.the-problem-cut", class_name(images.train_labels[row], names))
        return tag(".column.the-problem-named", shown(row, 13.5), caption)

    stranger = [named(spread.stranger), _gap(to_strangers.min())] if revealed else None
    thumbnails = tag(".row.the-problem-thumbs", [shown(row, 6.4) for row in rest])
    others = tag(
        ".column.detail", bold("More with that label, each as unlike the rest as can be"), thumbnails
    )
    pair = tag(".row", stranger, named(first), _gap(apart), named(second))
    stage.figure(pair, rest and others, width=55, height=17 if stage.brief else 33)

    ending = ", and a classifier must give both the same answer."
    if revealed:
        within = stat(f"{spread.within:,.0f}", "within the class")
        between = stat(f"{spread.between:,.0f}", "to other classes")
        stage.readout(tag("p.muted", "Average distance"), stats(within, between))
        count, closer = counted(len(to_strangers), "image"), percent(np.mean(to_strangers < apart))
        ending = f". Of {count} with other labels, *{closer}* are nearer than that to the middle one."
    stage.takeaway(sentence(f"Two images labeled *$name* can be *{apart:,.0f}* apart{ending}", name=name))
    stage.note(f"L2 distances among {counted(members, 'training image')} of this class.")
    rows = list(zip(spread.unlike.tolist(), spread.from_first.tolist(), strict=True))
    stage.export("Images (CSV)", "unlike.csv", lambda: write_csv(["training_image", "l2_from_first"], rows))
    lines = [
        "from classifier_lab.engine.variation import distance_table, most_unlike",
        f"members = data.train_images[data.train_labels == {label}][:{MEMBERS}]",
        "distances = distance_table(members, members)",
        f"strangers = data.train_images[data.train_labels != {label}][:{STRANGERS}]",
        "to_strangers = distance_table(members[most_unlike(distances, 1)], strangers)",
        'print(f"{distances.max():,.0f} apart; {(to_strangers < distances.max()).mean():.1%} are nearer")',
    ]
    stage.program(program_on_images, images, lines)
    stage.explain(
        """A label covers many shapes, colors, poses and backgrounds. Measured pixel by pixel, that variation
        can be as large as the difference between classes. In photos, the farthest pair is often a
        dark image and a bright one.""",
        rf"\max_{{a, b}} \sqrt{{\textstyle\sum_p (a_p - b_p)^2}} = {apart:.0f}",
        source=(most_unlike,),
    )


def _gap(distance: float) -> Markup:
    return tag(".the-problem-gap", bold(f"{distance:,.0f}"), tag(".muted", "apart"))


def _measure(images: ImageSet, label: int) -> Steps[Spread | None]:
    X, is_member = images.train_images, images.train_labels == label
    members, strangers = np.flatnonzero(is_member)[:MEMBERS], np.flatnonzero(~is_member)[:STRANGERS]
    rows, columns = np.concatenate([members, strangers]), []
    for start in range(0, len(rows), COMPARED_PER_STEP):
        columns.append(distance_table(X[members], X[rows[start : start + COMPARED_PER_STEP]]))
        yield start / len(rows), None
    within, between = np.hsplit(np.hstack(columns), [len(members)])
    unlike = most_unlike(within, SHOWN)
    to_strangers = between[unlike[0]].copy()  # a view would keep the whole table alive
    stranger = int(strangers[to_strangers.argmin()])
    means = within[np.triu_indices(len(members), 1)].mean(), between.mean()
    yield 1.0, Spread(members[unlike], within[unlike[0], unlike], stranger, to_strangers, *means)
