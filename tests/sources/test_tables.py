import csv
import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris

from sources import read_points, write_csv
from sources.tables.cells import quick_reader, to_number, unit_of

CLEAN = "Größe,mass,kind\n1.5,-2.25,café\n3,1200.5,thé vert\n0.125,6,café\n7.5,8,thé vert\n4,2,café\n"
BODY = CLEAN.partition("\n")[2]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
PENGUINS = b"""\
"","species","island","bill_length_mm","bill_depth_mm","body_mass_g","sex","year"
"1","Gentoo","Biscoe",NA,NA,NA,NA,2007
"2","Adelie","Dream",39.1,18.7,3750,"male",2007
"3","Gentoo","Biscoe",46.1,13.2,4500,NA,2008
"5","Adelie","Biscoe",37.8,18.3,NA,"female",2009
"""


def read(text, **columns):
    return read_points(text.encode(), **columns)


def assert_clean(table):
    assert table.points.tolist() == [[1.5, -2.25], [3, 1200.5], [0.125, 6], [7.5, 8], [4, 2]]
    assert table.labels.tolist() == [0, 1, 0, 1, 0]
    assert table.class_names == ("café", "thé vert")
    assert (table.missing_rows, table.complete_rows) == (0, 5)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n") + ",,,\n",
        CLEAN.replace("4,2,café", '"4" , "2", " CAFÉ " '),
        CLEAN.replace("-2.25", "(2.25)"),
        CLEAN.replace("-2.25", "2.25-"),
        CLEAN.replace("1200.5", '"1,200.5"'),
        CLEAN.replace("kind\n", "kind\ncm,kg,\n"),
        CLEAN + "16.125,1214.25,Total\nSource: a survey\n",
        EUROPEAN,
        EUROPEAN.replace(";", "\t"),
        EUROPEAN.replace("1200", "1.200"),
        EUROPEAN.replace("1200", "1\xa0200"),
        "sep=;\n" + EUROPEAN,
        "Drinks, by size; 2024\n\n" + CLEAN,
        "Drinks,,\nRows,5,\n,,\n" + CLEAN,
    ],
)
def test_untidy_files_read_like_the_clean_one(text, encoding):
    table = read_points(text.encode(encoding))
    assert_clean(table)
    assert (table.axis_names, table.label_name) == (("Größe", "mass"), "kind")


@pytest.mark.parametrize("text", [BODY, "Drinks\n" + BODY, "Drinks,,\n" + BODY, EUROPEAN.partition("\n")[2]])
def test_no_header(text):
    assert_clean(read(text))
    assert read(text).axis_names == ("Column 1", "Column 2")


@pytest.mark.parametrize("header", [False, True])
@pytest.mark.parametrize("row_numbers", [False, True])
@pytest.mark.parametrize("words", [False, True])
def test_iris(header, row_numbers, words):
    iris = load_iris()
    labels = iris.target_names[iris.target] if words else iris.target
    rows = [["Id", *iris.feature_names, "Name"]] if header else []
    rows += [[n + 1, *iris.data[n], labels[n]] for n in range(150)]
    table = read("\n".join(",".join(map(str, row if row_numbers else row[1:])) for row in rows))
    np.testing.assert_array_equal(table.points, iris.data[:, :2])
    np.testing.assert_array_equal(table.labels, iris.target)


def test_penguins():
    table = read_points(PENGUINS)
    assert (table.axis_names, table.label_name) == (("bill_length_mm", "bill_depth_mm"), "species")
    assert (table.class_names, table.labels.tolist(), table.missing_rows) == (
        ("Adelie", "Gentoo"),
        [0, 1, 0],
        1,
    )
    assert "body_mass_g" in table.feature_columns
    assert "island" not in table.feature_columns
    assert {"species", "island", "sex"} <= set(table.label_columns)

    chosen = read_points(PENGUINS, x="body_mass_g", label="sex")
    assert (chosen.points.tolist(), chosen.class_names, chosen.missing_rows) == ([[3750, 39.1]], ("male",), 3)


@pytest.mark.parametrize(
    ("text", "points", "names"),
    [
        ("1 2 a\n3   4 b", [[1, 2], [3, 4]], ("a", "b")),
        ("1,2,10\n3,4,2\n5,6,2.0", [[1, 2], [3, 4], [5, 6]], ("2", "10")),
        ("1,2,target\n3,4,target", [[1, 2], [3, 4]], ("target",)),
        ("0,1,label\n5,6,None\n7,8,ねこ", [[5, 6], [7, 8]], ("None", "ねこ")),
        ("x1,x2,y\n1.5,2,-1\n3,4.5,1", [[1.5, 2], [3, 4.5]], ("-1", "1")),
        ("y,x,c\n1,2,a\n3,4,b", [[2, 1], [4, 3]], ("a", "b")),
        ("a,a,a\n5 cm,$2,p\n−7 cm,$4,q", [[5, 2], [-7, 4]], ("p", "q")),
        ("a,b,c\n1e-9,2E+12,p\n?,1,q\n1,#DIV/0!,q\n1,inf,q\n1,2,\n1,2", [[1e-9, 2e12]], ("p",)),
    ],
)
def test_small_tables(text, points, names):
    assert (read(text).points.tolist(), read(text).class_names) == (points, names)


def test_a_long_table_is_sampled_the_same_way_and_keeps_a_rare_class():
    text = "x,y,label\n" + "".join(f"{n},{-n},{'rare' if n == 7777 else 'common'}\n" for n in range(10_000))
    table = read(text)
    assert (len(table.points), table.complete_rows) == (2_000, 10_000)
    assert table.points[table.labels == 1].tolist() == [[7777, -7777]]
    assert 4_700 < table.points[:, 0].mean() < 5_300
    np.testing.assert_array_equal(table.points, read(text).points)


def test_refusals_name_the_cause():
    for text, message in [
        ("", "two numbers and a label"),
        ("x,y,label\n", "two numbers and a label"),
        ('"a","b","c"\n"d","e","f"', "two numbers and a label"),
        ("x,y\n1,2\n3,4", "two numbers and a label"),
        (CLEAN.replace("1.5", "about 2"), 'Line 2, column "Größe": "about 2" is not a number'),
        (BODY.replace("1.5", "about 2"), 'Line 1, column "Column 1": "about 2" is not a number'),
        (CLEAN.replace("7.5", "7,5"), "Line 5 has 4 cells"),
        (CLEAN.replace("7.5", '"7,5"'), "Line 5.*mixes decimal points and commas"),
        (CLEAN.replace("7.5", "7.5 mm"), "Line 5.*same unit"),
        (CLEAN.replace("6,", '6,"'), "Line 4.*quotation mark"),
        ("x\ty\tc\n1,234\t5\ta\n2\t6\tb", '"1,234" could be a decimal or thousands'),
        ("".join(f"{n}.5,{n % 2},c{n}\n" for n in range(11)), "11 different values.*10 classes"),
        ("x,y,label\n" + "".join(f"{n % 2},{n % 3},{n}\n" for n in range(11)), "11 different values"),
        ("1," * 1_001, "limit is 1,000"),
        ("1,2,a\n" * 900_000, "5 MB"),
        ("PK\x03\x04" + "\0\1\2" * 50, "not text"),
    ]:
        with pytest.raises(ValueError, match=message):
            read(text)
    with pytest.raises(ValueError, match='no column of numbers named "kind"'):
        read(CLEAN, x="kind")


def test_exports_hold_no_formulas():
    raw = write_csv(["=x", "y"], [[-1.5, "=1+1"], [np.float64(0.1), "@a"], [np.int64(-2), "-a"], [1, "<b>"]])
    rows = list(csv.reader(io.StringIO(raw.decode("utf-8-sig"))))
    assert rows == [["'=x", "y"], ["-1.5", "'=1+1"], ["0.1", "'@a"], ["-2", "'-a"], ["1", "<b>"]]


COORDINATES = st.floats(allow_nan=False, allow_infinity=False)
NAMES = st.sampled_from(
    ["=1+1", "'=1", "'a", "NA", "-1", "7", "<b>x</b>", "$x$", 'a,"b";c', "1;2;3", "é", "Total"]
)


@given(st.lists(st.tuples(COORDINATES, COORDINATES, NAMES), min_size=1, max_size=10))
def test_an_export_reads_back_exactly(rows):
    table = read_points(write_csv(["=x", "y", "class"], rows))
    assert table.axis_names == ("=x", "y")
    assert [(*xy, table.class_names[n]) for xy, n in zip(table.points, table.labels, strict=True)] == rows


CELLS = st.sampled_from(
    ["1", "2.5", "3,5", "1.234", "-7", "", "NA", "a", "label", '"', "Total", "1e999", "5 cm", "#", "+", "-"]
)
GRIDS = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)).encode(),
    st.lists(st.lists(CELLS, min_size=2, max_size=5), max_size=8),
    st.sampled_from(",;\t "),
)
DAMAGED = st.builds(lambda n, damage: PENGUINS[:n] + damage + PENGUINS[n:], st.integers(0, 250), st.binary())


@pytest.mark.parametrize("files", [st.binary(), GRIDS, DAMAGED], ids=["bytes", "grids", "damaged"])
@given(data=st.data())
def test_any_bytes_give_a_table_or_a_value_error(files, data):
    with suppress(ValueError):
        table = read_points(data.draw(files))
        assert table.points.shape == (len(table.labels), 2)
        assert np.isfinite(table.points).all()
        assert set(table.labels) == set(range(len(table.class_names)))


WRITTEN_NUMBER = st.from_regex(r"\$?-?[019]{0,4}([.,][019]{0,3}){0,2}(e1)?( cm|cm| ?%|\$)?", fullmatch=True)


@given(WRITTEN_NUMBER, WRITTEN_NUMBER, st.sampled_from(".,"))
def test_the_quick_way_to_read_a_number_agrees_with_the_careful_one(first, other, point):
    for cell in (first, other):
        if (value := quick_reader(first, point, grouped=True)(cell)) is not None:
            assert (value, unit_of(cell)) == (to_number(cell, point), unit_of(first))


@pytest.mark.parametrize(("cell", "point"), [("1,234.5 cm", "."), ("$1.234,5", ","), ("1234,5%", ",")])
def test_units_and_thousands_are_read_the_quick_way(cell, point):
    assert quick_reader(cell, point, grouped=True)(cell) == 1234.5
