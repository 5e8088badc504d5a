"""The hinge loss and the softmax loss of the same three scores, side by side."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from markupsafe import Markup

from engine.losses import Loss, hinge_loss, softmax, softmax_loss
from sources import write_csv
from ui.lessons.linear_classifier.worked_example import (
    CLASSES,
    DIGITS,
    choose_true_class,
    number,
    read_example,
    written_sum,
)
from ui.runtime.html import Content, bold, html, tag
from ui.runtime.stage import Stage
from ui.widgets.markup import class_bars, class_name, decimal, percent
from ui.widgets.palette import AMBER, VIOLET

LECTURE_SCORES = (-2.85, 0.86, 0.28)
HINGE_COLOR, SOFTMAX_COLOR = AMBER, VIOLET
LARGEST_PLAIN_POWER = 9  # beyond this, e to the score is too long to print


@dataclass(frozen=True)
class Verdict:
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
            return html("e", tag("sup", number(-loss, 2)))
        if share > 0.9999:
            return "0.9999…"
        return f"{share:.4f}" if share > 0.9 else f"{share:#.3g}"

    def shortfall(self, rival: int) -> float:
        return Verdict(self.scores[[self.true, rival]], 0).loss(hinge_loss)

    def hinge_term(self, rival: int) -> str:
        return f"max(0, {written_sum(map(number, [self.scores[rival], -self.scores[self.true], 1]))})"


def two_losses(stage: Stage) -> None:
    origins = {"sliders": "Sliders", "pixels": "Four pixels"}
    if (
        stage.choice("scores-from", "Scores", origins, help="Set the scores, or take the first tab’s")
        == "pixels"
    ):
        scores = read_example(stage).scores
    else:
        scores = np.round([_choose_score(stage, label) for label in range(len(CLASSES))], 2)
    verdict = Verdict(scores, choose_true_class(stage, "answer", default=2))
    stage.figure(
        tag(
            ".linear-scores",
            _heading("Scores", "s = Wx + b"),
            class_bars(scores, CLASSES, number, verdict.true),
        ),
        tag(".linear-cards", _hinge_card(verdict), _softmax_card(verdict)),
    )
    stage.takeaway(_lesson(verdict))
    _explain(stage, verdict)
    rows = zip(CLASSES, scores.tolist(), softmax(scores).tolist(), strict=True)
    table = [
        [*row, 0 if label == verdict.true else verdict.shortfall(label)] for label, row in enumerate(rows)
    ]
    header = ["class", "score", "probability", "hinge term"]
    stage.export("Scores and losses (CSV)", "losses.csv", partial(write_csv, header, table))
    stage.program(_in_python, verdict)


def _choose_score(stage: Stage, label: int) -> float:
    return stage.slider(
        f"score{label}", f"Score for {CLASSES[label]}", -6.0, 6.0, LECTURE_SCORES[label], step=0.01,
        show=partial(number, digits=2), help="Both losses follow as you drag",
    )  # fmt: skip


def _heading(title: str, remark: str, color: str | None = None) -> Markup:
    return tag(".linear-heading", bold(title, color=color), tag("span.muted", remark))


def _card(heading: Markup, header: list[Content], cells: list[list[Content]], total: Content) -> Markup:
    rows = [
        tag("tr", tag("th", class_name(label, CLASSES)), [tag("td", cell) for cell in row])
        for label, row in enumerate(cells)
    ]
    table = tag(
        "table", tag("tbody", tag("tr.muted", tag("td"), [tag("td", title) for title in header]), rows)
    )
    return tag(".linear-card", heading, table, tag(".linear-total", total))


def _hinge_card(verdict: Verdict) -> Markup:
    cells: list[list[Content]] = [
        [verdict.hinge_term(label), bold(number(verdict.shortfall(label)))]
        if label in verdict.rivals
        else [tag("span.muted", "the true class"), ""]
        for label in range(len(CLASSES))
    ]
    terms = written_sum(number(verdict.shortfall(rival)) for rival in verdict.rivals)
    return _card(
        _heading("Hinge loss", "lead every rival by 1", HINGE_COLOR),
        ["rival − true + 1", "cost"],
        cells,
        html(terms, " = ", bold(verdict.hinge, color=HINGE_COLOR)),
    )


def _softmax_card(verdict: Verdict) -> Markup:
    cells: list[list[Content]] = []
    for label, score in enumerate(verdict.scores):
        value = f" = {np.exp(score):,.3f}" if abs(score) <= LARGEST_PLAIN_POWER else None
        share = Verdict(verdict.scores, label).probability
        cells.append(
            [html("e", tag("sup", number(score)), value), bold(share) if label == verdict.true else share]
        )
    return _card(
        _heading("Softmax loss", "be sure of the true class", SOFTMAX_COLOR),
        [html("e", tag("sup", "score")), "share of the sum"],
        cells,
        html(
            "−ln ", verdict.probability, " " if "<" in verdict.softmax else " = ",
            bold(verdict.softmax, color=SOFTMAX_COLOR),
        ),
    )  # fmt: skip


def _lesson(verdict: Verdict) -> Content:
    true = class_name(verdict.true, CLASSES)
    rival = max(verdict.rivals, key=lambda label: verdict.scores[label])
    lead = round(verdict.scores[verdict.true] - verdict.scores[rival], 3)
    if lead >= 1:
        return html(
            true, f" leads by {number(lead)}, so the hinge loss is ", bold("0"), " and asks for no more. ",
            "The softmax loss is ", bold(verdict.softmax.replace("<", "under")),
            ": it never quite reaches 0.",
        )  # fmt: skip
    standing = "ties with " if lead == 0 else "trails " if lead < 0 else "barely leads "
    share = softmax(verdict.scores)[verdict.true]
    return html(
        "The true class, ", true, ", ", standing, class_name(rival, CLASSES), ": the hinge loss is ",
        bold(verdict.hinge), ". Softmax gives it ", percent(share) if share >= 1e-3 else "under 0.1%",
        ", a loss of ", bold(verdict.softmax), ".",
    )  # fmt: skip


def _explain(stage: Stage, verdict: Verdict) -> None:
    powers = [f"e^{{{decimal(score, DIGITS)}}}" for score in verdict.scores]
    hinge_terms = r" \\ +\ &".join(map(verdict.hinge_term, verdict.rivals)).replace("max", r"\max")
    stage.explain(
        """A loss turns scores into one number that says how wrong they are; training makes it small.
        The hinge loss (of a support vector machine, or SVM) is content once the true class leads every
        other by 1. The softmax loss reads the scores as probabilities, and always wants a larger lead.""",
        rf"\begin{{aligned}} &{hinge_terms} = {verdict.hinge} \end{{aligned}}".replace("−", "-"),
        rf"-\ln \frac{{{powers[verdict.true]}}}{{{' + '.join(powers)}}} = {verdict.loss(softmax_loss):.4f}",
        source=(hinge_loss, softmax, softmax_loss),
    )


def _in_python(verdict: Verdict) -> str:
    return f"""import numpy as np
from classifier_lab.engine.losses import hinge_loss, softmax_loss

scores, true_class = np.array([{verdict.scores.tolist()}]), np.array([{verdict.true}])
hinge, _ = hinge_loss(scores, true_class)
softmax, _ = softmax_loss(scores, true_class)
print(hinge, softmax)"""
