"""Links, files, and work that outlives a refresh or a restart."""

import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageColor

from harness.server import ROOT, Server, free_port, wait_for_port
from sources import read_points
from ui.scenes.format import Scene, write_scenes
from ui.widgets.palette import CLASS_STYLES

SPOT, OTHER_SPOT = (0.03, 0.05), (0.97, 0.05)


def link_of(tab):
    link = tab.press("Share").page.get_by_role("dialog").locator("code").first.inner_text()
    tab.close_dialog()
    return link


def download(tab, label):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name=label).click()
    return Path(started.value.path())


def test_a_link_gives_the_same_picture_in_a_fresh_browser(new_tab, plain_server):
    lecturer = (
        new_tab(plain_server).open("nearest-neighbors", "query").choose("main.size", 300).key("m").key("+")
    )
    lecturer.key("7").click(SPOT).drag((0.5, 0.52), (0.7, 0.7))
    student = new_tab(plain_server)
    student.page.goto(link_of(lecturer))
    assert student.settle().picture == lecturer.picture
    assert student.takeaway == lecturer.takeaway
    student.click(OTHER_SPOT).page.reload()
    assert student.settle().point_count == 302
    assert new_tab(plain_server).open("nearest-neighbors").point_count == 60


def test_a_damaged_link_says_so_and_leaves_the_work_alone(tab):
    link = link_of(tab.open("nearest-neighbors"))
    tab.click(SPOT).page.goto(link[:-9])
    assert "This link is damaged" in tab.page.get_by_role("alert").inner_text()
    assert tab.settle().point_count == 61


def test_too_many_points_for_a_link_travel_in_a_scene_file(new_tab, plain_server):
    lecturer = new_tab(plain_server).open("nearest-neighbors").choose("main.size", 1000).press("Share")
    lecturer.page.get_by_text("A link holds up to 500 points").wait_for()
    student = new_tab(plain_server).open().press("Lecture")
    student.page.locator("input[type=file]").set_input_files(download(lecturer, "Scene file"))
    student.page.locator('.stage[data-page="nearest-neighbors"] [data-points="1000"]').wait_for()
    assert student.settle().picture == lecturer.picture


def test_exports(tab):
    before = tab.open("nearest-neighbors").click(SPOT).picture
    tab.press("Share")
    picture = Image.open(download(tab, "Board (PNG)"))
    assert picture.size == (2400, 1910)
    legend = {color[:3] for _, color in picture.crop((0, 1800, 2400, 1910)).getcolors(10**6)}
    assert [ImageColor.getrgb(style.color) in legend for style in CLASS_STYLES[:4]] == [
        True,
        True,
        True,
        False,
    ]
    assert len(picture.getcolors(10**6)) > 20
    assert len(read_points(download(tab, "Points (CSV)").read_bytes()).points) == 61
    assert tab.close_dialog().picture == before


def test_no_point_is_lost_to_a_refresh_or_a_restart(new_tab):
    with Server() as server:
        tab = new_tab(server).open("l1-vs-l2", "side-by-side").click(SPOT)
        before = tab.open("nearest-neighbors").choose("k", 9).click(SPOT).picture
        tab.page.reload()
        assert tab.settle().picture == before

        server.kill()
        tab.page.mouse.click(*tab.pixel(OTHER_SPOT))
        server.start()
        assert tab.settle().point_count == 62
        tab.page.reload()
        assert tab.settle().point_count == 62
        assert tab.open("l1-vs-l2").point_count == 16


def test_the_documented_proxy_serves_replicas_under_a_sub_path_and_survives_a_cut(new_tab, tmp_path):
    nginx = shutil.which("nginx") or pytest.skip("needs nginx")
    documented = (ROOT / "docs/hosting.md").read_text("utf-8").split("```nginx\n")[1].split("```")[0]
    port = free_port()
    flags = ["--server.baseUrlPath=lab"]
    with Server(flags=flags) as first, Server(flags=flags) as second:
        for old, new in [
            (":8501", f":{first.port}"),
            (":8502", f":{second.port}"),
            (" 80;", f" 127.0.0.1:{port};"),
        ]:
            documented = documented.replace(old, new)
        folders = "".join(
            f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        settings = "daemon off; master_process off; pid pid; events {}"
        (tmp_path / "conf").write_text(
            f"{settings} http {{ access_log off; {folders} {documented} }}", "utf-8"
        )

        def start_proxy():
            process = subprocess.Popen([nginx, "-p", tmp_path, "-c", "conf", "-e", "errors"])
            wait_for_port(port)
            return process

        proxy = start_proxy()
        try:
            first.url = f"http://127.0.0.1:{port}/lab"
            tab = new_tab(first).open("nearest-neighbors").click(SPOT)
            assert link_of(tab).startswith(f"{first.url}/Nearest_Neighbors#scene=")
            assert len(download(tab.press("Share"), "Points (CSV)").read_text("utf-8").splitlines()) == 62
            tab.close_dialog()

            proxy.kill()
            proxy.wait()
            tab.page.mouse.click(*tab.pixel(OTHER_SPOT))
            proxy = start_proxy()
            assert tab.settle().point_count == 62

            for replica in (first, second):  # whichever had the visitor, the other takes over
                replica.kill()
                assert tab.key("z").key("y").point_count >= 61
                replica.start()
            assert tab.point_count == 62
        finally:
            proxy.kill()


def test_a_drawing_that_a_scene_replaced_comes_back_even_after_a_refresh(tab):
    drawing = tab.open("nearest-neighbors").click(SPOT).picture
    assert "Undo brings the earlier points back" in tab.key("PageDown").takeaway
    tab.key("PageDown").page.reload()
    assert tab.settle().press("Close").key("z").picture == drawing


def test_given_the_sites_address_once_links_point_there(tab):
    dialog = tab.open("nearest-neighbors").press("Share").page.get_by_role("dialog")
    dialog.get_by_text("opens only on this computer").wait_for()
    dialog.get_by_role("textbox").fill("example.edu/lab")
    tab.page.keyboard.press("Enter")
    dialog.get_by_text("opens only on this computer").wait_for(state="detached")
    dialog.get_by_role("button", name="Show it large").click()
    assert tab.page.locator(".enlarged img").bounding_box()["height"] == 720
    assert link_of(tab.sibling().open("l1-vs-l2")).startswith("https://example.edu/lab/#scene=")


def test_a_large_lecture_crosses_a_slow_network_once_each_way(tab, tmp_path):
    board = {"points": [[n / 1001, -n / 1003, 0] for n in range(2000)]}
    scenes = [Scene(page="nearest-neighbors", title=f"Scene {n}", boards={"main": board}) for n in range(10)]
    (file := tmp_path / "lecture.json").write_text(write_scenes(scenes), "utf-8")
    carried = []

    def watch(socket):
        socket.on("framesent", lambda data: len(data) > 500_000 and carried.append("up"))
        socket.on("framereceived", lambda data: len(data) > 500_000 and carried.append("down"))

    def at_rate(bytes_per_second):
        rates = {"downloadThroughput": bytes_per_second, "uploadThroughput": bytes_per_second}
        network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 0, **rates})

    tab.page.on("websocket", watch)
    network = tab.page.context.new_cdp_session(tab.page)
    network.send("Network.enable")
    at_rate(10**9)
    tab.open("nearest-neighbors").press("Lecture")
    at_rate(300_000)
    tab.page.locator("input[type=file]").set_input_files(file)
    tab.page.locator('[data-points="2000"]').wait_for()
    tab.key("PageDown")
    assert carried == ["up", "down"]
    at_rate(10**9)
    tab.open("the-problem").page.get_by_role("link", name="L1 vs L2").click()
    tab.page.locator('.stage[data-page="l1-vs-l2"]').wait_for()
    assert tab.settle().page.locator(".position").inner_text() == "2/10"
    assert carried == ["up", "down", "up"]
