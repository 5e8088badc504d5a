"""The scenes on linear classifiers and networks."""

import base64
import re

import numpy as np
from scipy.optimize import linprog

import harness.visitor
from harness.visitor import SCHEDULER, text_of
from tests.ui.lecture_claims.reading import numbers, percents
from ui.lessons.beyond_pixels.layer_by_layer import SEARCHED, find_favorites
from ui.lessons.class_templates.paints import HORSE, PAINTS
from ui.widgets.image_sets import linear_on, shipped_model


def images_of(step):
    library, on_cifar = harness.visitor.LIBRARY, step.shown.values["images"] == "cifar"
    ((_, images),) = library.load_cifar(library.find_cifar()) if on_cifar else library.load_generated()
    return images


def drawn(step):
    return text_of(str(step.shown.figure).replace("<", " <"))


def is_a_cat_flattened(step):
    images, number = images_of(step), step.shown.values["image"]
    x = images.test_images[number].ravel().tolist()
    shown = [int(value) for value in re.findall(r'class="entry"[^>]*>(\d+)<', step.shown.figure)]
    return images.class_names[images.test_labels[number]] == "cat" and shown == x[:6] + x[-3:]


def has_ten_dot_products(step):
    images = images_of(step)
    products = linear_on(images).weights @ images.test_images[step.shown.values["image"]].ravel()
    return np.allclose([row[0] for row in step.export("scores")], products, atol=0.01) and len(products) == 10


def the_rare_class_loses_ground(before, after):
    _, (_, first_bias, bias) = after.export("biases")
    return bias < first_bias - 0.5 and after.board.regions.mean() < before.board.regions.mean() - 0.05


def arrows_point_at_their_classes(shown):
    points, at = shown.board.points, {handle.name: handle.at for handle in shown.board.handles}
    arrows = np.array([at[f"arrow{label}"] - at[f"line{label}"] for label in points.classes])
    ways = np.array(
        [points.xy[points.labels == label].mean(0) - points.xy.mean(0) for label in points.classes]
    )
    return np.all(np.sum(arrows * ways, 1) > 0.9 * np.hypot(*arrows.T) * np.hypot(*ways.T))


def the_third_template_wins(before, after):
    first, second, third = map(float, re.findall(r"[+-]\d+\.\d+", drawn(after).replace("−", "-")))
    hidden = not re.search(r"ship|frog|\d\.\d", drawn(before))
    return (
        hidden
        and second < -2
        and abs(first) < 2.1
        and third > 3
        and re.search("(frog|tree).*ship", drawn(after))
    )


def the_horse_is_reddest_above_green():
    weights = shipped_model().weights.reshape(-1, 32, 32, 3)
    redness = (weights[..., 0] - weights[..., 1])[:, :, 8:24].mean(axis=2)
    above, below = redness[:, 8:16].mean(axis=1), redness[:, 20:].mean(axis=1)
    airplane, car, horse = (above > 0)[[0, 1, 7]] & (below < 0)[[0, 1, 7]]
    return horse and not (airplane or car) and np.argmax(above - below) == 7


def no_line_separates(points):
    sides = np.where(points.labels, -1, 1)[:, None] * np.column_stack([points.xy, np.ones(len(points))])
    return not linprog(np.zeros(3), sides, -np.ones(len(points)), bounds=(None, None)).success


def deeper_units_keep_to_one_class(step):
    """Of the images that excite a unit most, the share that has their commonest label."""
    images, shares = images_of(step), []
    for layer in range(4):
        found = SCHEDULER.job(find_favorites, (images, layer, SEARCHED), keep=False).value
        shares.append(np.mean([np.bincount(labels).max() for labels in images.train_labels[found.rows].T]))
    return shares[-1] == max(shares) > shares[0]


def each_network_adds_accuracy(step):
    guessing, nearest, linear, two_layers, convolutional = (row[0] for row in step.export("recap"))
    return 2 * guessing < min(nearest, linear) and linear < two_layers and nearest < convolutional


HOLDS = {
    "A parametric model": lambda step, _: is_a_cat_flattened(step),
    "Multiply": lambda step, _: has_ten_dot_products(step),
    "Add the bias, take the largest": lambda before, after: (
        "winner" not in before.shown.figure and "the answer is cat, which is right" in after.says
    ),
    "Your turn: four pixels": lambda before, after: (
        "winner" not in before.shown.figure and "the answer is dog, but the true class is cat" in after.says
    ),
    "The bias is a preference": the_rare_class_loses_ground,
    "Learning the parameters": lambda before, after: (
        arrows_point_at_their_classes(after)
        and not arrows_point_at_their_classes(before)
        and numbers(after.panel)[0] < numbers(before.panel)[0]
    ),
    "The dot product matches templates": the_third_template_wins,
    "One template a class": lambda before, after: (
        "horse" not in before.shown.figure and "horse" in drawn(after) and the_horse_is_reddest_above_green()
    ),
    "Horses face both ways": lambda before, after: (
        "template for horse, facing both" not in before.shown.figure
        and "two heads" in after.says
        and numbers(after.says)[-1] > 0.9
    ),
    "A green car": lambda before, after: (
        "frog" not in before.shown.figure + before.panel + before.says
        and re.search("flips from (automobile|car) to frog", after.says)
    ),
    "Opposite corners": lambda before, after: (
        before.board.regions is None and no_line_separates(after.board.points)
    ),
    "A hidden layer": lambda step, _: percents(step.says)[0] == 100 and percents(step.says)[1] < 70,
    "Many templates": lambda before, after: (
        "votes for" not in before.shown.figure
        and percents(after.says)[1] > percents(before.says)[0] + 5
        and len(re.findall("votes for (automobile|car)", after.shown.figure)) > 3
    ),
    "Other features": lambda before, after: (
        len(percents(drawn(before))) == 3 and percents(after.says)[3] > percents(after.says)[0] + 25
    ),
    "Layer by layer": lambda step, _: deeper_units_keep_to_one_class(step),
    "Recap": lambda step, _: each_network_adds_accuracy(step),
}


def point_the_arrows(visitor):
    """From the middle of the board toward each class, as the hint says."""
    points = visitor.shown.boards[0].points
    for label in points.classes:
        visitor.set({f"line{label}": [0, 0]})
        visitor.set({f"arrow{label}": points.xy[points.labels == label].mean(axis=0).tolist()})


def paint_blue(visitor, where):
    layer = np.zeros((32, 32, 4), np.uint8)
    layer[where] = [*bytes.fromhex(PAINTS["blue"][1:]), 255]
    return visitor.send("paint", name="painting", paint=base64.b64encode(layer.tobytes()).decode())


def try_more_and_more_units(visitor):
    for units in (1, 2):
        assert percents(visitor.set(units=units).settle().takeaway)[0] < 95
    visitor.set(units=3)


SOLVES = {
    "Make cat win": lambda visitor: visitor.set(w00=10),
    "Win by bias alone": lambda visitor: visitor.set(b1=-400),
    "Place the lines by hand": point_the_arrows,
    "Draw the perfect cat": lambda visitor: visitor.set(x1=0).set(x3=200),
    "Fool it with the background": lambda visitor: paint_blue(visitor, ~HORSE),
    "The fewest hidden units": try_more_and_more_units,
}
