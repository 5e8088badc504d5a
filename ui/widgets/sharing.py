"""A view's link, its QR code and its snippet for other pages, as both hosts offer them."""

import re
from urllib.parse import urlsplit

from markupsafe import Markup

from ui.runtime.html import Content, html, tag
from ui.runtime.image_library import OWN
from ui.runtime.session import Session
from ui.runtime.teaching import TEACHING_VIEW
from ui.runtime.workspace import OWN_PHOTO
from ui.scenes.format import MAX_LINK_POINTS, write_link
from ui.scenes.pages import LESSONS

EMBEDDED = "?embed=true"
EMBEDDED_SIZE = {"width": 800, "height": 500}
MOST_QR_LETTERS = 2900
HALL_QR_LETTERS = 1100  # about 110 squares a side
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def site_address(typed: str) -> str:
    """An exported site's address, as people type or paste it. Nothing gives nothing."""
    typed = typed.strip()
    if not typed:
        return ""
    parts = urlsplit(typed if "://" in typed else f"https://{typed}")
    if parts.scheme not in ("http", "https") or not re.fullmatch(
        r"([\w.-]+|\[[\w:]+\])(:\d+)?", parts.netloc
    ):
        raise ValueError("This is no web address. It should look like https://example.edu/lab/.")
    path = parts.path if parts.path.endswith(("/", ".html")) else f"{parts.path}/"
    return f"{parts.scheme}://{parts.netloc}{path}"


def sharing_html(session: Session, address: str) -> Markup:
    scene, view, values = session.scene_to_share(), session.scene(), session.shown.values
    count = sum(len(board.points) for board in scene.boards.values())
    remarks = []
    if count > MAX_LINK_POINTS:
        remarks.append(
            f"A link holds up to {MAX_LINK_POINTS} points, and this board has {count:,}. "
            "Share the scene file instead: it opens under Lecture."
        )
    elif urlsplit(address).hostname in THIS_COMPUTER:
        remarks.append("This link opens only on this computer.")
    if values.get("images") == OWN or values.get("image") == OWN_PHOTO or values.get("view") == TEACHING_VIEW:
        remarks.append("Your own images stay with you: links and scene files do not contain them.")
    if count > MAX_LINK_POINTS:
        return tag(".sharing", tag("p", " ".join(remarks)))

    fragment = write_link(scene)
    # A data set follows from its seed, and leaving it out makes the squares several times larger.
    generated = scene.boards == view.boards and session.shown.points_are_fresh()
    short = write_link(scene.without_notes().model_copy(update={"boards": {}} if generated else {}))
    title = f"Classifier Lab: {LESSONS[scene.page].title}"
    frame = tag(
        "iframe", src=address + EMBEDDED + write_link(view), title=title, style="border:0", **EMBEDDED_SIZE
    )
    what = (
        "this scene, with its question" if scene.has_words else "these settings" + " and points" * bool(count)
    )
    words = html(
        _to_copy(f"A link to {what}", address + fragment),
        tag("p.remark", " ".join(remarks)) if remarks else None,
        _to_copy("The figure alone, for slides and course pages", str(frame)),
    )
    return tag(".sharing", tag(".addresses", words), _qr_code(address + short))


def _to_copy(what: str, text: str) -> Content:
    button = tag("button", "Copy", type="button", data_command="copy", aria_label=f"Copy: {what}")
    return tag("p", what), tag(".to-copy", tag("code", text), button)


def _qr_code(link: str) -> Markup:
    import segno  # the first page should not wait for it

    if len(link.encode()) > MOST_QR_LETTERS:
        return tag("p.qr", "These are too many points for a QR code.")
    code = segno.make_qr(link, error="L", mask=0).png_data_uri()
    dense = (
        tag("small", "Fewer points would scan from farther away.") if len(link) > HALL_QR_LETTERS else None
    )
    picture = tag("img.pixels", src=code, alt="A QR code of the link")
    return tag("button.qr", picture, "Show it large", dense, type="button", data_command="enlarge")
