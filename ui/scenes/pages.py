"""The lessons, in teaching order."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    title: str
    script: str
    summary: str

    @property
    def path(self) -> str:
        """The end of its address, as Streamlit derives it from the script's name."""
        return self.script.removesuffix(".py").split("_", 1)[1]


HOME = "home"
FIRST_BOARD = "nearest-neighbors"  # the home page shows this lesson's points

# The keys are stored in links and scene files, so they never change.
LESSONS = {
    "the-problem": Lesson("The Problem", "pages/1_The_Problem.py", "An image is only numbers"),
    FIRST_BOARD: Lesson("Nearest Neighbors", "pages/2_Nearest_Neighbors.py", "Copy the closest label"),
    "l1-vs-l2": Lesson("L1 vs L2", "pages/3_L1_vs_L2.py", "What does “close” mean?"),
    "choosing-k": Lesson("Choosing k", "pages/4_Choosing_k.py", "Validate, then test once"),
    "cifar-predictions": Lesson(
        "CIFAR Predictions", "pages/5_CIFAR_Predictions.py", "From points to pictures"
    ),
    "where-knn-fails": Lesson("Where k-NN Fails", "pages/6_Where_kNN_Fails.py", "Slow and easily fooled"),
    "linear-classifier": Lesson("Linear Classifier", "pages/7_Linear_Classifier.py", "f(x) = Wx + b"),
    "class-templates": Lesson("Class Templates", "pages/8_Class_Templates.py", "See what W has learned"),
    "beyond-pixels": Lesson("Beyond Pixels", "pages/9_Beyond_Pixels.py", "Learn the features too"),
}


def script_of(page: str) -> str:
    return "streamlit_app.py" if page == HOME else LESSONS[page].script
