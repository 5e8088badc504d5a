"""Tables as other programs write them, and the corrections that a person can make."""

import io
from importlib.resources import files

import numpy as np
import pandas as pd
import pytest
from scipy.io import arff
from sklearn.datasets import load_breast_cancer, load_iris, load_wine

from sources import read_points, write_csv
from sources.tables.grid import read_grid
from sources.tables.layout import Layout
from sources.tables.points import Table

POINTS = [[1.5, 2], [3, 4.5], [5, 6]]


def read(text, **choices):
    return read_points(text.encode(), **choices)


def labels_of(table):
    return [table.class_names[label] for label in table.labels]


@pytest.mark.parametrize(
    ("name", "load"), [("iris", load_iris), ("wine_data", load_wine), ("breast_cancer", load_breast_cancer)]
)
def test_scikit_learns_line_of_counts_names_the_classes(name, load):
    table, expected = read_points((files("sklearn.datasets.data") / f"{name}.csv").read_bytes()), load()
    assert table.axis_names == ("Column 1", "Column 2")
    np.testing.assert_array_equal(table.points, expected.data[:, :2])
    assert labels_of(table) == expected.target_names[expected.target].tolist()


@pytest.mark.parametrize("number_format", ["%.18e", "%.3f", "%8.2f", "%g"])
@pytest.mark.parametrize("delimiter", [" ", ",", "\t"])
@pytest.mark.parametrize("header", ["a b kind", "a,b,kind", "3 points in 2 classes\na b kind\nrun 7"])
def test_savetxt(header, delimiter, number_format):
    file = io.BytesIO()
    np.savetxt(file, np.c_[POINTS, [0, 12, 0]], number_format, delimiter, header=header, footer="the end")
    table = read_points(file.getvalue())
    assert (table.axis_names, table.label_name) == (("a", "b"), "kind")
    assert (table.points.tolist(), labels_of(table), table.missing_rows) == (POINTS, ["0", "12", "0"], 0)


@pytest.mark.parametrize(
    "text",
    [
        '"a" "b" "kind"\n"1" 1.5 2 "p"\n"2" 3 4.5 "q"\n"3" 5 6 "p"',
        '"a","b","kind"\n"Mazda RX4",1.5,2,"p"\n"Fiat 128",3,4.5,"q"\n"Valiant",5,6,"p"',
        "a\tb\tkind\n17\t1.5\t2\tp\n4\t3\t4.5\tq\n99\t5\t6\tp",
        ",a,b,kind\n17,1.5,2,p\n4,3,4.5,q\n99,5,6,p",
        "a\tb\tkind\n1.5\t\t2\tp\n3\t4.5\t\t\tq\n5\t6\tp",
        "a\t\tb\t\tkind\n1.5\t2\tp\n3\t4.5\tq\n5\t6\tp",
        "#,a,b,kind\n1,1.5,2,p\n2,3,4.5,q\n3,5,6,p",
        "PlantId,a,b,kind\n17,1.5,2,p\n4,3,4.5,q\n99,5,6,p",
        "Plants of the north field\na b kind\n1.5 2 p\n3 4.5 q\n5 6 p",
    ],
)
def test_names_stay_over_their_columns(text):
    table = read(text)
    assert (table.axis_names, table.label_name) == (("a", "b"), "kind")
    assert (table.points.tolist(), labels_of(table)) == (POINTS, ["p", "q", "p"])


def test_an_empty_cell_between_tabs_is_still_a_missing_value():
    table = read("a\tb\tc\tkind\n1.5\t2\t7\tp\n3\t\t8\tq\n\t6\t9\tp")
    assert (table.points.tolist(), table.missing_rows) == ([[1.5, 2]], 2)


def test_a_number_sign_can_begin_a_name():
    assert read("# of legs,mass,kind\n4,2.5,p\n2,1.5,q").axis_names == ("# of legs", "mass")


def test_plus_and_minus_are_classes_but_a_lone_minus_is_a_gap():
    assert labels_of(read("1.5,2,+\n3,4.5,-\n5,6,+\n7,-,-")) == ["+", "-", "+"]
    assert labels_of(read("1.5,2,p\n3,4.5,-\n5,6,q")) == ["p", "q"]


def test_arff_agrees_with_scipy():
    path = files("scipy.io.arff") / "tests/data/iris.arff"
    table, (expected, _) = read_points(path.read_bytes()), arff.loadarff(path)
    assert (table.axis_names, table.label_name) == (("sepallength", "sepalwidth"), "class")
    assert table.points.tolist() == [[*row][:2] for row in expected.tolist()]
    assert labels_of(table) == expected["class"].astype(str).tolist()


def test_arff_with_quotes_comments_and_faults():
    head = (
        "% 1. Smith, 2, 3\n@relation r\n@attribute 'a b' real\n@attribute 2 real\n@attribute c{p,q}\n@DATA\n"
    )
    table = read(head + "1.5,2,'p, 5%' % a note\n% 7,8,q\n3,4.5,'it\\'s'\n?,1,q\n")
    assert (table.axis_names, table.label_name) == (("a b", "2"), "c")
    assert (table.points.tolist(), labels_of(table), table.missing_rows) == (POINTS[:2], ["p, 5%", "it's"], 1)
    with pytest.raises(ValueError, match='Line 8, column "2": "four"'):
        read(head + "1,2,p\n3,four,q\n5,6,p")
    with pytest.raises(ValueError, match="sparse"):
        read(head + "{0 1.5, 2 p}\n{1 2, 2 q}")


def test_a_leading_id_is_not_a_feature():
    assert read("842302,M,1.5,2\n8510426,B,3,4.5\n84300903,M,5,6").points.tolist() == POINTS
    assert read("101,1.5,2,0\n102,3,4.5,1\n103,5,6,0").points.tolist() == POINTS
    assert read("101,1.5,p\n102,3,q").points.tolist() == [[101, 1.5], [102, 3]]


def test_an_exported_split_reads_back_without_its_sealed_points():
    rows = [[1.5, 2, "red", "train", 1], [3, 4.5, "blue", "validation", 2], [5, 6, "", "test", ""]]
    table = read_points(write_csv(["year", "mass", "class", "part", "fold"], rows))
    assert (table.points.tolist(), labels_of(table), table.missing_rows) == (POINTS[:2], ["red", "blue"], 1)
    assert table.label_columns[-3:] == ("class", "part", "fold")


def named_table(axis, first, second):
    return f"{axis},y,label\n" + "".join(f"{n}.25,{n % 7}.5,{(first, second)[n % 2]}\n" for n in range(150))


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ("длина", "кошки", "собаки")),
        ("cp1250", ("długość", "żółw", "słoń")),
        ("cp1253", ("ύψος", "ναι", "όχι")),
        ("cp932", ("長さ", "ねこ", "いぬ")),
        ("cp932", ("x", "猫", "犬")),
        ("gbk", ("身高", "男", "女")),
        ("cp949", ("길이", "고양이", "개")),
        ("cp1252", ("año", "niño", "niña")),
        ("cp1252", ("x", "cão", "gato")),
        ("cp1252", ("°C", "a", "b")),
        ("utf-8", ("x", "猫", "b")),
    ],
)
def test_code_pages(encoding, names):
    table = read_points(named_table(*names).encode(encoding), x=names[0])
    assert labels_of(table)[:2] == list(names[1:])


def test_a_doubtful_code_page_is_refused_with_the_remedy():
    with pytest.raises(ValueError, match=r"several ways.*CSV UTF-8"):
        read_points(named_table("长度", "猫", "狗").encode("gbk"))  # these bytes are also Korean


def test_the_header_can_be_corrected():
    text = "10,20,30\n1.5,2,0\n\n3,4.5,1\n5,6,0"
    assert len(read(text).points) == len(read(text, header_line=None).points) == 4
    table = read(text, header_line=1)
    assert (table.axis_names, table.points.tolist()) == (("10", "20"), POINTS)
    assert read("0,1,2,3\n4,5,6,1", header_line=None).complete_rows == 2
    with pytest.raises(ValueError, match="Line 3 is empty"):
        read(text, header_line=3)


def test_a_fault_in_a_default_column_leaves_the_other_columns_usable():
    table = Table(Layout(read_grid(b"a,b,c,kind\n7,1.5,2,p\nlost,3,4.5,q\n9,5,6,p")), header_line=1)
    assert (table.choose(), table.feature_columns) == (("a", "b", "kind"), ("a", "b", "c"))
    with pytest.raises(ValueError, match='"lost" is not a number'):
        table.points()
    assert table.points("b", "c").points.tolist() == POINTS


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t", "float_format": "%.6e"}])
def test_numbers_agree_with_pandas(options):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(500, 2)) * 10.0 ** random.integers(-9, 9, (500, 2)))
    frame.columns, frame["kind"] = ["a", "b"], random.integers(3, size=500).astype(float)
    table = read(frame.to_csv(**options))
    np.testing.assert_allclose(table.points, frame[["a", "b"]], rtol=1e-6)
    assert (table.labels.tolist(), table.class_names) == (frame["kind"].tolist(), ("0", "1", "2"))
