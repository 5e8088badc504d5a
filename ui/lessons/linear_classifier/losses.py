"""The hinge loss and the softmax loss of the same three scores, side by side."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from markupsafe import Markup

from engine.losses import Loss, hinge_loss, softmax, softmax_loss
from sources import write_csv
from ui.lessons.linear_classifier import worked_example
from ui.lessons.linear_classifier.worked_example import CLASSES, DIGITS, number, written_sum
from ui.runtime.html import Content, bold, html, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.stage import Stage
from ui.widgets.markup import class_bars, class_name, decimal, percent
from ui.widgets.palette import AMBER, VIOLET

LECTURE_SCORES = (-2.85, 0.86, 0.28)
HINGE_COLOR, SOFTMAX_COLOR = AMBER, VIOLET
LARGEST_PLAIN_POWER = 9  # beyond this, e to the score is too long to print


@dataclass(frozen=True)
class BothLosses:
    """Both losses of one example, and the steps to them in words."""

    scores: np.ndarray
    true: int

    def loss(self, function: Loss) -> float:
        return float(function(self.scores[None], np.array([self.true]))[0][0])

    @property
    def rivals(self) -> list[int]:
        return [label for label in range(len(self.scores)) if label != self.true]

    @property
    def hinge(self) -> str:
        return number(self.loss(hinge_loss))

    @property
    def softmax(self) -> str:
        loss = self.loss(softmax_loss)
        return "< 0.0001" if loss < 1e-4 else number(loss, 2 if loss > 0.1 else 4)

    @property
    def probability(self) -> str:
        """Of the true class. One too small for decimals is written as a power of e."""
        loss, share = self.loss(softmax_loss), softmax(self.scores)[self.true]
        if share < 1e-3:
            return power_of_e(-loss, 2)
        if share > 0.9999:
            return "0.9999…"
        return f"{share:.4f}" if share > 0.9 else f"{share:#.3g}"

    def shortfall(self, rival: int) -> float:
        return BothLosses(self.scores[[self.true, rival]], 0).loss(hinge_loss)

    def hinge_term(self, rival: int) -> str:
        return f"max(0, {written_sum(map(number, [self.scores[rival], -self.scores[self.true], 1]))})"


def power_of_e(exponent: float, digits: int = DIGITS) -> Markup:
    return html("e", tag("sup", number(exponent, digits)))


def two_losses(stage: Stage) -> None:
    origins = {"sliders": "Sliders", "pixels": "Four pixels"}
    origin = stage.choice("scores-from", "Scores", origins, help="Set the scores, or take the first tab’s")
    scores = worked_example.read_example(stage).scores if origin == "pixels" else _choose_scores(stage)
    losses = BothLosses(scores, worked_example.choose_true_class(stage, "answer", default=2))
    stage.figure(
        tag(".scores", _heading("Scores", "s = Wx + b"), class_bars(scores, CLASSES, number, losses.true)),
        tag(".cards", _hinge_card(losses), _softmax_card(losses)),
    )
    stage.takeaway(_comparison(losses))
    _explain(stage, losses)
    costs = [0 if label == losses.true else losses.shortfall(label) for label in range(len(CLASSES))]
    table = list(zip(CLASSES, scores.tolist(), softmax(scores).tolist(), costs, strict=True))
    header = ["class", "score", "probability", "hinge term"]
    stage.export("Scores and losses (CSV)", "losses.csv", partial(write_csv, header, table))
    stage.program(_in_python, losses)


def _choose_scores(stage: Stage) -> np.ndarray:
    slider = partial(
        stage.slider, step=0.01, show=partial(number, digits=2), help="Both losses follow as you drag"
    )
    scores = [
        slider(f"score{n}", f"Score for {CLASSES[n]}", -6.0, 6.0, at) for n, at in enumerate(LECTURE_SCORES)
    ]
    return np.round(scores, 2)


def _heading(title: str, remark: str, color: str | None = None) -> Markup:
    return tag(".heading", bold(title, color=color), tag("span.muted", remark))


def _card(heading: Markup, header: list[Content], cells: list[list[Content]], total: Content) -> Markup:
    rows = [
        tag("tr", tag("th", class_name(label, CLASSES)), [tag("td", cell) for cell in row])
        for label, row in enumerate(cells)
    ]
    titles = tag("tr.muted", tag("td"), [tag("td", title) for title in header])
    return tag(".card", heading, tag("table", tag("tbody", titles, rows)), tag(".total", total))


def _hinge_card(losses: BothLosses) -> Markup:
    cells: list[list[Content]] = [
        [losses.hinge_term(label), bold(number(losses.shortfall(label)))]
        if label in losses.rivals
        else [tag("span.muted", "the true class"), ""]
        for label in range(len(CLASSES))
    ]
    terms = written_sum(number(losses.shortfall(rival)) for rival in losses.rivals)
    total = html(terms, " = ", bold(losses.hinge, color=HINGE_COLOR))
    heading = _heading("Hinge loss", "lead every rival by 1", HINGE_COLOR)
    return _card(heading, ["rival − true + 1", "cost"], cells, total)


def _softmax_card(losses: BothLosses) -> Markup:
    cells: list[list[Content]] = []
    for label, score in enumerate(losses.scores):
        value = f" = {np.exp(score):,.3f}" if abs(score) <= LARGEST_PLAIN_POWER else None
        share = BothLosses(losses.scores, label).probability
        cells.append([[power_of_e(score), value], bold(share) if label == losses.true else share])
    equals = " " if "<" in losses.softmax else " = "
    total = html("−ln ", losses.probability, equals, bold(losses.softmax, color=SOFTMAX_COLOR))
    heading = _heading("Softmax loss", "be sure of the true class", SOFTMAX_COLOR)
    return _card(heading, [html("e", tag("sup", "score")), "share of the sum"], cells, total)


def _comparison(losses: BothLosses) -> Content:
    rival = max(losses.rivals, key=lambda label: losses.scores[label])
    lead = round(losses.scores[losses.true] - losses.scores[rival], DIGITS)
    if lead >= 1:
        words = f"$true leads by {number(lead)}, so the hinge loss is *0* and asks for no more. "
        words += f"The softmax loss is *{losses.softmax.replace('<', 'under')}*: it never quite reaches 0."
    else:
        standing = "ties with" if lead == 0 else "trails" if lead < 0 else "barely leads"
        share = softmax(losses.scores)[losses.true]
        words = (
            f"The true class, $true, {standing} $rival: the hinge loss is *{losses.hinge}*. Softmax gives "
        )
        words += f"it {percent(share) if share >= 1e-3 else 'under 0.1%'}, a loss of *{losses.softmax}*."
    return sentence(words, true=class_name(losses.true, CLASSES), rival=class_name(rival, CLASSES))


def _explain(stage: Stage, losses: BothLosses) -> None:
    powers = [f"e^{{{decimal(score, DIGITS)}}}" for score in losses.scores]
    hinge_terms = r" \\ +\ &".join(map(losses.hinge_term, losses.rivals)).replace("max", r"\max")
    stage.explain(
        """A loss turns scores into one number that says how wrong they are; training makes it small.
        The hinge loss (of a support vector machine, or SVM) is content once the true class leads every
        other by 1. The softmax loss reads the scores as probabilities, and always wants a larger lead.""",
        rf"\begin{{aligned}} &{hinge_terms} = {losses.hinge} \end{{aligned}}".replace("−", "-"),
        rf"-\ln \frac{{{powers[losses.true]}}}{{{' + '.join(powers)}}} = {losses.loss(softmax_loss):.4f}",
        source=(hinge_loss, softmax, softmax_loss),
    )


def _in_python(losses: BothLosses) -> Lines:
    return [
        "import numpy as np",
        "from classifier_lab.engine.losses import hinge_loss, softmax_loss",
        f"scores, true_class = np.array([{losses.scores.tolist()}]), np.array([{losses.true}])",
        "hinge, _ = hinge_loss(scores, true_class)",
        "softmax, _ = softmax_loss(scores, true_class)",
        'print("hinge", *hinge, "softmax", *softmax)',
    ]
