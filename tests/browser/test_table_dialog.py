from playwright.sync_api import expect

from ui.scenes.point_set import COLOR_NAMES
from ui.widgets.palette import CLASS_STYLES

AWKWARD_NAMES = ["<b>x</b>", "$x$", "=1+1"]
PETS = b"a,b,kind\n1.5,2,cat\n3,4.5,dog\n5,6,cat"


def upload(tab, content, name="table.csv"):
    dialog = tab.page.get_by_role("dialog")
    if not dialog.count():
        tab.press("Your data")
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    dialog.get_by_role("tabpanel", name="Table of points").locator("input[type=file]").set_input_files(file)
    return dialog


def pick(tab, picker, option):
    tab.page.get_by_role("dialog").get_by_role("combobox", name=picker).click()
    tab.page.get_by_role("option", name=option, exact=True).click()


def show(tab, count):
    tab.page.get_by_role("button", name="Show on the board").click()
    tab.page.get_by_role("dialog").wait_for(state="detached")
    tab.page.locator(f'[data-points="{count}"]').first.wait_for(state="attached")
    return tab.settle()


def test_a_table_in_real_units_with_awkward_names(new_tab, plain_server):
    rows = [f"{AWKWARD_NAMES[n % 3]};{30 + n % 3 * 5},{n};{3000 + 50 * n}" for n in range(30)]
    table = "\n".join(["Birds", "kind;bill (mm);mass (g)", *rows, "$x$;NA;4000"]).encode("utf-8-sig")
    tab = new_tab(plain_server).open("l1-vs-l2")
    dialog = upload(tab, table)
    dialog.get_by_text("Left out: 1 row").wait_for()
    preview = dialog.locator(".table-preview tbody tr")
    assert preview.nth(0).locator("small").inner_text() == "skipped"
    assert preview.nth(2).locator("td").all_inner_texts() == ["<b>x</b>", "30,0", "3000"]
    assert show(tab, 30).page.locator('.stage[data-page="nearest-neighbors"]').count() == 1
    assert sorted(tab.page.locator("[data-name=pen] button").all_inner_texts()) == sorted(AWKWARD_NAMES)
    before = tab.press("Dismiss").click((0.5, 0.05)).picture
    tab.page.reload()
    assert tab.settle().picture == before
    other = new_tab(plain_server).open("nearest-neighbors")
    assert "Your table" not in other.page.locator(".panel").inner_text()


def test_pasted_text_and_a_refusal_that_loses_nothing(tab):
    tab.open("nearest-neighbors").click((0.03, 0.05))
    assert "not text" in upload(tab, b"PK\x03\x04" + b"\0\1\2" * 50).get_by_role("alert").inner_text()
    assert tab.point_count == 61
    tab.page.get_by_label("Or paste it").fill("1\t2\tcat\n3\t4\tdog\n")
    tab.page.get_by_label("Or paste it").blur()
    tab.page.get_by_text("2 points labeled cat, dog").wait_for()
    assert show(tab, 2).key("z").point_count == 61


def test_the_header_row_can_be_corrected(tab):
    dialog = upload(tab.open("nearest-neighbors"), b"10,20,30\n1.5,2,0\n3,4.5,1\n5,6,0")
    dialog.get_by_text("4 points labeled 0, 1, 30").wait_for()
    pick(tab, "Header row", "Line 4")
    assert "too few rows" in dialog.get_by_role("alert").inner_text()
    pick(tab, "Header row", "Line 1")
    dialog.get_by_text("3 points labeled 0, 1.").wait_for()
    pick(tab, "Header row", "None")
    dialog.get_by_text("4 points labeled 0, 1, 30").wait_for()


def test_a_refused_column_can_be_swapped_for_another(tab):
    dialog = upload(tab.open("nearest-neighbors"), b"a,b,c,kind\n7,1.5,2,p\nlost,3,4.5,q\n9,5,6,p")
    assert '"lost" is not a number' in dialog.get_by_role("alert").inner_text()
    pick(tab, "Across", "c")
    dialog.get_by_text("3 points labeled p, q").wait_for()
    assert show(tab, 3).point_count == 3


def test_a_refused_upload_takes_the_previous_table_away(tab):
    tab.open("nearest-neighbors")
    for refused, cause in ((b"no table here", "too few rows"), (b"1,2,a\n" * 900_000, "5 MB")):
        dialog = upload(tab, PETS, "pets.csv")
        dialog.get_by_text("pets.csv: 3 points labeled cat, dog").wait_for()
        assert cause in upload(tab, refused).get_by_role("alert").inner_text()
        expect(dialog.locator(".table-preview")).to_have_count(0)
        expect(dialog.get_by_role("button", name="Show on the board")).to_have_count(0)


def test_a_code_page_is_named(tab):
    dialog = upload(tab.open("nearest-neighbors"), "1.5,2,кошки\n3,4.5,собаки".encode("cp1251"))
    dialog.get_by_text("labeled кошки, собаки").wait_for()
    expect(dialog).to_contain_text("read as Windows-1251")


PIXELS_OF_COLOR = """(canvas, color) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((_, n) => n % 4 === 0 && color.every((value, c) => data[n + c] === value)).length;
}"""


def test_classes_named_after_colors_are_drawn_in_them(tab):
    upload(tab.open("nearest-neighbors"), b"x,y,class\n1,1,red\n5,2,purple\n3,4,red")
    board = show(tab, 3).board
    pixels = {
        name: board.evaluate(PIXELS_OF_COLOR, list(bytes.fromhex(style.color[1:])))
        for name, style in zip(COLOR_NAMES, CLASS_STYLES, strict=True)
    }
    assert {name for name, count in pixels.items() if count > 5} == {"red", "purple"}


def test_a_large_table_follows_the_pickers_and_names_a_fault(tab):
    rows = [f"{n}.5,{n % 7}.25,{'oops' if n == 9000 else n % 5 + 0.5},{'ab'[n % 2]}" for n in range(10_000)]
    dialog = upload(tab.open("nearest-neighbors"), "\n".join(["a,b,c,kind", *rows]).encode())
    dialog.get_by_text("sample of the 10,000 complete rows").wait_for()
    pick(tab, "Up", "c")
    expect(dialog.get_by_role("alert")).to_contain_text('Line 9002, column "c"', timeout=60_000)
    pick(tab, "Up", "b")
    show(tab, 2000)
