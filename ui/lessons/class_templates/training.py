"""Templates emerging from gray, with the curves that say how well they do."""

from typing import Any

from engine import linear
from engine.checkpoints import CHECKPOINTS, checkpoint_steps
from engine.descent import descend
from sources import ImageSet, write_csv
from ui.lessons.class_templates.exports import offer_slide, offer_weights
from ui.lessons.class_templates.pieces import clearly_above, sheet, template_tiles
from ui.lessons.class_templates.playback import play
from ui.lessons.class_templates.runs import Moment, Recipe, Run, measure_on_test, train, trainable_count
from ui.lessons.class_templates.strengths import three_strengths
from ui.runtime.html import progress_bar, sentence, tag
from ui.runtime.programs import Lines
from ui.runtime.shown import Chart
from ui.runtime.stage import Stage
from ui.widgets.charts import axis, chart, curve
from ui.widgets.image_sets import choose_images, program_on_images, sizes_up_to
from ui.widgets.markup import counted, decimal, percent
from ui.widgets.palette import AMBER, SLATE, VIOLET

RUNS = {"three": "Three regularizations", "one": "One run"}
RUN_SETTINGS = ("loss", "step-size", "regularization", "train-size", "epochs", "moment", "test")
STEP_SIZES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
REGULARIZATIONS = (0.0, 1e-5, 5e-5, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.1)
EPOCHS = (1, 2, 3, 5, 10, 20)
TRAIN_COUNTS = (50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000)
MEMORIZED = 0.9  # of the training images
LOSS_TITLES = {"softmax": "Softmax", "svm": "SVM"}
LOSS_FORMULAS = {
    "softmax": r"-\log \frac{e^{s_{y_i}}}{\sum_j e^{s_j}}",
    "svm": r"\sum_{j \ne y_i} \max(0,\, s_j - s_{y_i} + 1)",
}


def training(stage: Stage) -> None:
    # A link from before there was a choice holds one run's settings, and opens on that run.
    usual = "one" if any(stage.stored(name) is not None for name in RUN_SETTINGS) else "three"
    runs = stage.choice("runs", "", RUNS, usual, help="Compare three runs, or set up one yourself")
    (three_strengths if runs == "three" else _one_run)(stage, choose_images(stage))


def _one_run(stage: Stage, images: ImageSet) -> None:
    recipe = _choose_recipe(stage, images)
    steps = sorted(checkpoint_steps(recipe.epochs * linear.batches_per_epoch(recipe.train_count)))
    if stage.pressed("replay"):
        stage.set("moment", CHECKPOINTS - 1)
    last, help = len(steps) - 1, "Drag back to see the templates as they were"
    labels = [f"to step {step:,}" for step in steps]
    wanted = stage.slider(
        "moment", "Scrub through training", 0, last, last, show=labels.__getitem__, help=help
    )
    with stage.row():
        stage.button("replay", "Replay", primary=True, help="Watch this run from its first step")
        tested = stage.toggle("test", "Test it", help="Score these templates on the test set. Tune first.")

    job = stage.job(train, images, recipe)
    run = job.value or stage.wait("Starting to train")
    shown = play(stage, (id(images), recipe), min(wanted, len(run.moments) - 1))
    now, names = run.moments[shown], images.class_names
    model, failure = now.model, run.failure if now is run.moments[-1] else None
    templates = model.templates()

    stage.figure(sheet(template_tiles(templates, model.classes, names, 8.6)), width=48, height=21)
    alt = f"Loss and accuracy up to step {now.step}, where the loss is {now.loss:.2f}."
    stage.chart(lambda: _curves(run, shown, recipe), alt, place="below", share=0.4)

    figures: dict[str, float] = {
        "train_count": recipe.train_count,
        "validation_accuracy": now.validation_accuracy,
        "validation_count": run.latest.validation_count,
    }
    at_rest = shown == wanted and not stage.dragging
    if tested and at_rest and (accuracy := stage.job(measure_on_test, images, now).value) is not None:
        figures |= {"test_accuracy": accuracy, "test_count": len(images.test_labels)}
        tested_on = counted(len(images.test_labels), "test image")
        stage.readout(tag("p", sentence(f"Step {now.step:,}: *{percent(accuracy)}* of {tested_on}")))
    elif not job.done:
        stage.readout(progress_bar(job.fraction, "Training"))
    stage.takeaway(failure or sentence(_progress(run, now)))

    row_names = [names[label] for label in model.classes]
    offer_slide(stage, templates, row_names, f"{images.name}: templates after {counted(now.step, 'step')}")
    offer_weights(stage, model, row_names, figures)
    stage.export("Curves (CSV)", "training.csv", lambda: _curves_as_csv(run.moments[: shown + 1]))
    stage.program(_in_python, images, recipe, None if failure else now.step, tested)
    stage.explain(
        """W starts at zero. Each step takes a small batch of images, works out which change to each weight
        would lower the loss on them, and moves that way. Regularization pulls every weight toward zero,
        which smooths the templates. The last tenth of the training images is held out for validation.""",
        rf"L = \frac1N \sum_i {LOSS_FORMULAS[recipe.loss]} = {now.loss:.2f}",
        rf"v \leftarrow 0.9\,v - {recipe.step_size:g} \left(1 - \tfrac{{{now.step}}}{{{steps[-1]}}}\right)"
        rf"(\nabla_W L + {_decimal(recipe.regularization)}\,W)",
        r"W \leftarrow W + v",
        source=(linear.loss_and_gradients, descend),
    )


def _choose_recipe(stage: Stage, images: ImageSet) -> Recipe:
    loss = stage.choice("loss", "Loss", LOSS_TITLES, help="How wrong scores are counted")
    help = "Too small crawls; too large diverges"
    step_size = stage.steps("step-size", "Step size", STEP_SIZES, linear.DEFAULT_STEP_SIZE[loss], help=help)
    usual, help = linear.DEFAULT_REGULARIZATION[loss], "More gives smoother templates"
    penalty = stage.steps(
        "regularization", "Regularization", REGULARIZATIONS, usual, show=_decimal, help=help
    )
    with stage.row():
        most, help = trainable_count(images), "How many training images to learn from"
        count = stage.steps("train-size", "Train on", sizes_up_to(most, TRAIN_COUNTS), most, help=help)
        passes, help = linear.default_epochs(count), "Passes over those images"
        epochs = stage.steps("epochs", "Epochs", sorted({*EPOCHS, passes}), passes, help=help)
    return Recipe(loss, step_size, penalty, epochs, count)


def _decimal(value: float) -> str:
    return decimal(value, digits=6)


def _progress(run: Run, now: Moment) -> str:
    if now.step == 0:
        return "Before the first step every weight is 0: the templates are gray, and all classes score alike."
    overfits = clearly_above(now.train_accuracy, now.validation_accuracy, run.latest.validation_count)
    memorizing = overfits and now.train_accuracy >= MEMORIZED
    return (
        f"After *{counted(now.step, 'step')}* the templates get *{percent(now.train_accuracy)}* of "
        f"{counted(run.latest.train_count, 'training image')} right{', but only' if overfits else ' and'} "
        f"*{percent(now.validation_accuracy)}* of {counted(run.latest.validation_count, 'validation image')}"
        f"{': they are memorizing' if memorizing else ''}."
    )


def _curves(run: Run, shown: int, recipe: Recipe) -> Chart:
    past = run.moments[: shown + 1]
    epochs = [moment.epoch for moment in past]
    dot: dict[str, Any] = {"mode": "lines+markers", "marker": {"size": [0] * shown + [12], "opacity": 1}}
    right = {**dot, "xaxis": "x2", "yaxis": "y2"}
    traces = [
        curve(epochs, [moment.loss for moment in past], "training loss", SLATE, **dot),
        curve(epochs, [moment.train_accuracy for moment in past], "training accuracy", AMBER, **right),
        curve(
            epochs, [moment.validation_accuracy for moment in past], "validation accuracy", VIOLET, **right
        ),
    ]
    # The axes span the whole run, so they hold still while it is scrubbed.
    span = [-0.02 * recipe.epochs, 1.02 * recipe.epochs] if not run.failure else None
    along = axis("epoch", range=span, standoff=2)
    losses = [moment.loss for moment in run.moments]
    best = max(max(moment.train_accuracy, moment.validation_accuracy) for moment in run.moments)
    return chart(
        traces,
        {**along, "domain": [0, 0.42]},
        axis("loss", range=[0.9 * min(losses), 1.05 * max(losses) or 1]),
        xaxis2={**along, "domain": [0.58, 1], "anchor": "y2"},
        yaxis2=axis("accuracy", range=[0, 1.12 * best or 1], tickformat=".0%", anchor="x2"),
    )


def _curves_as_csv(moments: tuple[Moment, ...]) -> bytes:
    columns = ("step", "epoch", "loss", "train_accuracy", "validation_accuracy")
    return write_csv(columns, ([getattr(moment, column) for column in columns] for moment in moments))


def _in_python(images: ImageSet, recipe: Recipe, step: int | None, tested: bool) -> Lines:
    """Training up to that step, or until it diverges."""
    settings = f"step_size={recipe.step_size}, regularization={recipe.regularization}, epochs={recipe.epochs}"
    count, split = recipe.train_count, trainable_count(images)
    report = [
        f"now = next(checkpoint for checkpoint in run if checkpoint.step == {step})",
        "templates = now.model.templates()",
        'print("training", now.train_accuracy, "validation", now.validation_accuracy)',
        'print("test", now.model.accuracy(data.test_images, data.test_labels))' if tested else "",
    ]
    divergence = ["try:", "    list(run)", "except engine.DivergedError as error:", "    print(error)"]
    return program_on_images(
        images,
        f'linear = engine.LinearClassifier("{recipe.loss}", {settings})',
        "X, y = data.train_images, data.train_labels",
        f"run = engine.train_with_checkpoints(linear, X[:{count}], y[:{count}], X[{split}:], y[{split}:])",
        divergence if step is None else report,
    )
