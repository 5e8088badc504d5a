import pytest

from sources import read_points


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
def test_western_names_from_each_of_excels_csv_forms(encoding):
    text = "Größe,Länge,Art\n1,2,Käse\n3,4,Brötchen\n5,7,Käse\n"
    table = read_points(text.encode(encoding))
    assert (table.axis_names, set(table.class_names)) == (("Größe", "Länge"), {"Käse", "Brötchen"})
