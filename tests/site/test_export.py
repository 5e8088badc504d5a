"""The export command: its options, its refusals, and what it computes ahead."""

import pickle
import shutil

import numpy as np
import pytest

import sources
from engine import KNearestNeighbors
from harness.static_host import StaticHost
from sources.cifar10.places import cache_folder
from tests.site.helpers import export, follow, link_to
from ui.hosts.site.export import ExportError
from ui.hosts.site.export.folder import replacing
from ui.hosts.site.export.rehearsal import portable_pickle, prepared_results
from ui.hosts.site.prepared import job_name
from ui.runtime.image_library import CIFAR
from ui.scenes.format import Scene, write_scenes
from ui.scenes.lecture import built_in_scenes
from ui.widgets.image_sets import linear_on, shipped_model


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def refusal(*arguments, **environment):
    done = export(*arguments, **environment)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


def test_an_own_lecture_and_fewer_generated_pictures_replace_an_earlier_export(site, tmp_path, new_tab):
    folder, lecture, cache = (
        shutil.copytree(site, tmp_path / "my site"),
        tmp_path / "mine.json",
        tmp_path / "cache",
    )
    shutil.copytree(cache_folder() / "site-packages", cache / "site-packages")
    (folder / ".git").mkdir()
    scene = Scene(
        page="choosing-k",
        question="Which k, <b>café</b>?",
        settings={"view": "image-folds", "distances": "l1"},
    )
    lecture.write_text(write_scenes([scene]), "utf-8")
    without_cifar = {
        "CIFAR10_DIR": "",
        "CLASSIFIER_LAB_CACHE": str(cache),
        "KERAS_HOME": "",
        "HOME": str(tmp_path),
    }
    only_the_cache = {"PIP_NO_INDEX": "1", "npm_config_offline": "true"}
    done = export(folder, "--images=300", "--lecture", lecture, **without_cifar, **only_the_cache)
    assert "300 training and 100 test images that are generated" in done.stdout, done.stderr
    assert (folder / ".git").exists() and not list(folder.glob("data/cifar*"))

    with StaticHost(folder) as host:
        tab = new_tab(host).open().key("PageDown")
        assert tab.page.locator(".scene :is(.position, .question)").all_inner_texts() == [
            "1/1",
            scene.question,
        ]
        assert "not CIFAR-10" in tab.takeaway and "It took" not in tab.takeaway  # so it came with the site
        assert "Generated, first 300" in tab.page.inner_text(".panel")
        assert "Download" not in tab.page.inner_text(".panel") and not tab.page.is_visible(".credit")
        assert "two heads" in follow(tab, link_to("class-templates", view="two-heads")).takeaway


def test_a_folder_with_other_files_is_refused_and_unharmed(site, tmp_path):
    (tmp_path / "index.html").write_text("my home page", "utf-8")
    assert "holds other files, such as index.html" in refusal(tmp_path)
    assert "is a file" in refusal(tmp_path / "index.html")
    assert list(contents(tmp_path).values()) == [b"my home page"]

    earlier = shutil.copytree(site, tmp_path / "earlier")
    (earlier / "data/marks.csv").write_text("mine", "utf-8")
    before = contents(earlier)
    assert "data/marks.csv" in refusal(earlier)
    assert contents(earlier) == before


def test_a_missing_npm_or_a_failed_fetch_leaves_an_earlier_export_whole(site, tmp_path):
    earlier = shutil.copytree(site, tmp_path / "earlier")
    assert "Install Node.js" in refusal(earlier, PATH=str(tmp_path))

    cache = {"CLASSIFIER_LAB_CACHE": str(tmp_path / "cache")}
    offline = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "npm")}
    assert "pyodide@314.0.8 could not be fetched" in refusal(tmp_path / "new", **cache, **offline)
    kept = shutil.copytree(
        cache_folder() / "site-packages", tmp_path / "cache/site-packages", dirs_exist_ok=True
    )
    next(kept.glob("segno*/*")).write_bytes(b"half a file")
    assert "was damaged" in refusal(earlier, **cache)
    assert "could not be fetched" in refusal(earlier, **cache, PIP_NO_INDEX="1", PIP_FIND_LINKS=str(tmp_path))
    assert contents(earlier) == contents(site) and not (tmp_path / "new").exists()


def test_bad_options_are_refused_before_any_work(tmp_path):
    (tmp_path / "notes.txt").write_text("no lecture", "utf-8")
    assert "from 100 to 50,000, not 60,000" in refusal(tmp_path / "site", "--images", "60000")
    assert "not valid JSON" in refusal(tmp_path / "site", "--lecture", tmp_path / "notes.txt")
    assert "cannot be read" in refusal(tmp_path / "site", "--lecture", tmp_path / "absent.json")
    assert not (tmp_path / "site").exists()


def test_a_file_that_appears_during_the_export_is_not_replaced(tmp_path):
    with pytest.raises(ExportError, match="other files"), replacing(tmp_path) as fresh:
        (fresh / "index.html").write_text("the site", "utf-8")
        (tmp_path / "index.html").write_text("mine", "utf-8")
    assert (tmp_path / "index.html").read_text("utf-8") == "mine"


def test_the_only_prepared_results_that_vary_are_those_whose_pages_say_where_they_were_timed(cifar):
    """A new job that reads the clock needs @always_live, or its page needs stage.timed_elsewhere."""
    first, second = (prepared_results({CIFAR: cifar.first(200, 100)}, built_in_scenes()) for _ in range(2))
    varying = {name.split(",")[0].rsplit(".", 1)[1] for name in first if first[name] != second[name]}
    assert varying == {"_measure_all", "_cross_validated"}


def test_results_travel_without_images_and_with_the_browsers_own_integers():
    pixels = np.zeros((4, 32, 32, 3), np.uint8)
    images = sources.ImageSet("Set", ("a", "b"), pixels, np.arange(4) % 2, pixels, np.arange(4) % 2, CIFAR)
    assert portable_pickle([images]) is portable_pickle(KNearestNeighbors().train([[0]], [0])) is None
    assert pickle.loads(portable_pickle(linear_on(images))) is shipped_model()
    assert b"i8" not in portable_pickle(np.arange(3))
    assert pickle.loads(portable_pickle(np.array([2**40]))).tolist() == [2**40]
    assert job_name(linear_on, (images, np.int64(3))) == job_name(linear_on, (images.first(2, 2), 3))
    assert job_name(linear_on, (shipped_model(),)) is None
