"""The names that scenes hold on each page. One can be added here, but never changed or removed."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import product

from ui.scenes.format import Scene


def _board(name: str) -> str:
    return " ".join(f"{name}.{part}" for part in ("dataset", "size", "noise", "classes", "seed"))


def _numbered(prefix: str, *counts: int) -> str:
    return " ".join(prefix + "".join(map(str, index)) for index in product(*map(range, counts)))


_GALLERIES = product(("all", "1-nn", "k-nn", "linear"), range(-1, 10))
_SETTINGS = {
    "the-problem": """image blind channel zoom row column deformation clutter occlusion viewpoint
        illumination class stranger target color region threshold tuned learned challenge examples
        on-training""",
    "nearest-neighbors": f"k metric standardize query vote {_board('main')}",
    "l1-vs-l2": f"""k a b stairs centre grown growing angle height-unit weight-unit standardize
        metric straight {_board("main")}""",
    "choosing-k": f"""k metric commit shape noise test-size peeks folds fold all-folds count distances drift
        future case later {_board("main")}""",
    "cifar-predictions": f"""image k metric ties train-size gallery class neighbor patch channel test-size
        across up first-class second-class third-class per-class source line matrix
        classifier cell cell-page {" ".join(f"page.{kind}.{label}" for kind, label in _GALLERIES)}""",
    "where-knn-fails": """image metric k largest log run distance measured backdrop per-axis dimensions
        examples""",
    "linear-classifier": f"""image image-step trained
        worked-step answer truth scores-from {_numbered("x", 4)} {_numbered("w", 3, 4)}
        {_numbered("b", 3)} {_numbered("score", 3)} beside-knn k loss step-size regularization weights
        step until {" ".join(_numbered(part, 10) for part in ("line", "arrow", "foot"))} rare kept old-bias
        hidden units unit-lines network-seed training-step watching
        {" ".join(map(_board, ("lines", "bias", "hard")))}""",
    "class-templates": """image names means loss step-size regularization epochs train-size moment test
        template subject facing part green drained paint-on brush brush-size runs passes three scored""",
    "beyond-pixels": "class hidden units image k train-size learned unit depth trick network test-size",
}
SETTINGS = {page: {"view", "images", "tool", "pen", *names.split()} for page, names in _SETTINGS.items()}
BOARDS = {
    "nearest-neighbors": {"main"},
    "l1-vs-l2": {"main", "rivals", "athletes"},
    "choosing-k": {"main", "drifting", "sorted"},
    "linear-classifier": {"lines", "bias", "hard"},
}
PADS = {"cifar-predictions": {"sketch"}, "class-templates": {"painting"}}
# What a challenge can ask for. An experiment reports each with stage.goal().
GOALS: dict[str, set[str]] = {
    "the-problem": {"good-rule"},
    "nearest-neighbors": {"one-stray-point", "tied-vote"},
    "l1-vs-l2": {"metrics-disagree"},
    "choosing-k": {"best-k-unseen"},
    # Images.
    "cifar-predictions": {"most-unlike-patch", "vote-mends", "all-agree-wrongly"},
    "where-knn-fails": {"paint-hides-class", "first-uncovered"},
    # Weights.
    "linear-classifier": {"cat-by-weights", "ship-by-bias", "cat-by-pixels", "lines-by-hand", "fewest-units"},
    "class-templates": {"new-background"},
    "beyond-pixels": set(),
}
MOST_NAMED = 3


def unknown_names(scenes: Sequence[Scene]) -> str:
    """Sentences about the names that their pages do not have, or none."""
    sentences = []
    for number, scene in enumerate(scenes, start=1):
        place = f"Scene {number}" if len(scenes) > 1 else "This scene"
        for setup in filter(None, (scene, scene.reveal)):
            for kind, names, known in (
                ("setting", setup.settings, SETTINGS),
                ("board", setup.boards, BOARDS),
                ("pad", setup.pads, PADS),
                ("goal", {scene.goal} - {""} if setup is scene else (), GOALS),
            ):
                for name in sorted(set(names) - known.get(scene.page, set())):
                    likely = get_close_matches(name.lower(), known.get(scene.page, ()), n=1)
                    hint = f" Is it “{likely[0]}”?" if likely else ""
                    sentences.append(f"{place} has an unknown {kind}, “{name}”, which does nothing.{hint}")
                    if len(sentences) == MOST_NAMED:
                        return " ".join(sentences)
    return " ".join(sentences)
