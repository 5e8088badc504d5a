import io
import zipfile

import numpy as np
from PIL import Image


def upload(tab, section, name, content):
    tab.press("Your data").page.get_by_role("tab", name=section).click()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    tab.page.get_by_role("tabpanel", name=section).locator("input[type=file]").set_input_files(file)
    return tab.page.get_by_role("dialog")


def confirm(tab, label, then):
    tab.page.get_by_role("button", name=label).click()
    tab.page.get_by_role("dialog").wait_for(state="detached")
    tab.page.locator(then).first.wait_for(state="attached")
    return tab.settle()


def png(color, seed=0):
    noise = np.random.default_rng(seed).integers(0, 50, (40, 60, 3))
    file = io.BytesIO()
    Image.fromarray((noise + color).astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


def test_a_photo_is_shown_beside_its_32_by_32_version_and_classified(tab):
    dialog = upload(tab.open(), "Photo", "notes.png", b"not a picture")
    assert "not a JPEG" in dialog.get_by_role("alert").inner_text()
    dialog = upload(tab.close_dialog(), "Photo", "sea.png", png([0, 60, 200]))
    assert dialog.get_by_alt_text("32 by 32").evaluate("image => image.naturalWidth") == 32
    confirm(tab, "Classify this photo", '.stage[data-page="cifar-predictions"]')
    assert "Your photo" in tab.page.locator(".figure").inner_text()


def test_a_zip_drives_the_image_lessons_for_its_owner_alone(new_tab, plain_server):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, color in {"$x$": [200, 0, 0], "<i>y": [0, 0, 200]}.items():
            for number in range(12):
                files.writestr(f"pets/{name}/{number}.png", png(color, number))
        files.writestr("pets/$x$/broken.jpg", b"nothing")
    tab = new_tab(plain_server).open()
    upload(tab, "Image set", "pets.zip", archive.getvalue()).get_by_text("broken.jpg").wait_for()
    confirm(tab, "Use in the image lessons", '.stage[data-page="class-templates"]')
    assert {"$x$", "<i>y"} <= set(tab.page.locator(".figure .class-name").all_inner_texts())
    assert "pets" not in new_tab(plain_server).open("class-templates").page.locator(".stage").inner_text()


def test_a_refused_or_unconfirmed_photo_neither_replaces_nor_passes_for_the_one_in_use(tab):
    upload(tab.open(), "Photo", "sea.png", png([0, 60, 200]))
    in_use = confirm(tab, "Classify this photo", 'img[alt^="Your photo, 32"]').page.get_by_alt_text(
        "Your photo, 32"
    )
    sea = in_use.get_attribute("src")
    dialog = upload(tab, "Photo", "notes.png", b"not a picture")
    dialog.get_by_role("alert").wait_for()
    dialog.get_by_role("button", name="Classify this photo").wait_for(state="detached")
    upload(tab.close_dialog(), "Photo", "fire.png", png([200, 60, 0])).get_by_text("fire.png").wait_for()
    tab.page.wait_for_timeout(1000)
    tab.close_dialog().page.reload()
    tab.settle()
    assert in_use.get_attribute("src") == sea
