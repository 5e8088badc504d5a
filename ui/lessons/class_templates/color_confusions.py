"""The mistakes that an image's average color is enough to produce."""

from functools import partial

import numpy as np
from markupsafe import Markup

from engine.color_reliance import ColorMistakes, Confusion, average_color, color_mistakes
from sources import ImageSet, write_csv
from ui.lessons.class_templates.pieces import sign
from ui.runtime.html import bold, sentence, setter, tag
from ui.runtime.jobs import Steps
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.image_sets import linear_in_python, linear_on, program_on_images
from ui.widgets.markup import class_name, counted, percent, picture, share_formula, stat

ROWS, EXAMPLES = 4, 5
COLUMNS = ("Confusion", "Images, each over its average color", "", "Template")


def confusions(stage: Stage, images: ImageSet) -> None:
    found, templates = stage.result("Sorting the mistakes", _sort_mistakes, images)
    names, tested = images.class_names, counted(len(images.test_labels), "test image")
    mistakes = sum(confusion.count for confusion in found.confusions)
    explained = sum(len(confusion.by_color) for confusion in found.confusions)
    stage.program(_in_python, images)
    if not explained:
        outcome = f"color alone explains none of the {counted(mistakes, 'mistake')}"
        stage.figure(tag(".waiting", "No confusions to show."))
        return stage.takeaway(f"On {tested}, {outcome if mistakes else 'there are no mistakes'}.")

    rows = [_row(images, each, templates) for each in found.confusions[:ROWS] if len(each.by_color)]
    headings = [tag(".muted.wide-only", words) for words in COLUMNS]
    stage.figure(tag(".confusions", headings, rows), width=55, height=31)
    words = f"of {counted(mistakes, 'mistake')} on {tested} are repeated on the image’s average color alone"
    stage.readout(stat(percent(explained / mistakes, 0), words))
    words = "would be, if the colors were shuffled among the mistakes"
    stage.readout(stat(percent(found.by_luck / mistakes, 0), words))

    first = found.confusions[0]
    words = f"*$label* is taken for *$answer* {counted(first.count, 'time')}. In *{len(first.by_color)}* "
    words += "of them, a flat square of the image’s average color gets the same wrong answer."
    label, answer = class_name(first.label, names), class_name(first.answer, names)
    stage.takeaway(sentence(words, label=label, answer=answer))
    table = [[names[one.label], names[one.answer], one.count, len(one.by_color)] for one in found.confusions]
    header = ["label", "answer", "mistakes", "repeated_on_average_color"]
    stage.export("Confusions (CSV)", "confusions.csv", partial(write_csv, header, table))
    stage.explain(
        """Each misclassified image is replaced by a flat square of its average color, which has no shape at
        all. If the classifier gives the same wrong answer, color was enough to cause the mistake.
        Light and dark count as colors here.""",
        r"\frac{\text{repeated}}{\text{mistakes}} = " + share_formula(explained, mistakes, digits=2),
        source=(average_color, color_mistakes),
    )


def _sort_mistakes(images: ImageSet) -> Steps[tuple[ColorMistakes, np.ndarray]]:
    model = linear_on(images)
    yield 1.0, (color_mistakes(model, images.test_images, images.test_labels), model.templates())


def _row(images: ImageSet, confusion: Confusion, templates: np.ndarray) -> list[Markup]:
    names, answer = images.class_names, confusion.answer
    examples = []
    for number in confusion.by_color[:EXAMPLES].tolist():
        pixels = images.test_images[number]
        over_its_color = np.vstack([pixels, average_color(pixels)[:7]])
        shown = picture(over_its_color, f"Test image {number}, over its average color", 5.4)
        opens = {"view": "one-score", "image": number, "template": answer}
        examples.append(setter(".pick", opens, shown, title="See this score pixel by pixel"))
    words = [
        tag(".caption", bold(class_name(confusion.label, names))),
        tag(".caption", "taken for ", bold(class_name(answer, names))),
        tag(".muted", f"color explains {len(confusion.by_color)} of {confusion.count}"),
    ]
    template = picture(templates[answer], f"The template for {names[answer]}", 6.5)
    return [tag("", words), tag(".strip", examples), sign("≈"), template]


def _in_python(images: ImageSet) -> Lines:
    return program_on_images(
        images,
        "from classifier_lab.engine.color_reliance import color_mistakes",
        linear_in_python(images),
        "found = color_mistakes(linear, data.test_images, data.test_labels).confusions",
        'print("mistakes", sum(c.count for c in found), "by color", sum(len(c.by_color) for c in found))',
        f"for c in found[:{ROWS}]:",
        '    print(data.class_names[c.label], "for", data.class_names[c.answer], c.count, len(c.by_color))',
    )
