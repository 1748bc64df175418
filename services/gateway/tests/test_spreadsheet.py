import pytest

from cuarenta_gateway.api.spreadsheet import Sheet

SPANISH, DEFAULT = Sheet(spanish=True), Sheet(spanish=False)


@pytest.mark.parametrize(
    "name", ["009329", "1e5", "3.50", "12-3", "mar 3", "5 pm", "Falso", "-1-1", "-rosa", "=A1"]
)
def test_a_name_that_a_spreadsheet_would_compute_is_marked_as_text(name):
    assert SPANISH.lines([[name]]) == f"\u2060{name}\r\n"


def test_other_names_and_figures_are_left_alone():
    row = ["Ñaña", "rosa1", "Marco", "7up", 9329, None, True]
    assert SPANISH.lines([row]) == "Ñaña;rosa1;Marco;7up;9329;;sí\r\n"


def test_the_default_form_is_for_programs():
    assert DEFAULT.header(["rank", "username"]) == "\ufeffrank,username\r\n"
    assert DEFAULT.lines([["009329", "-rosa", True]]) == "009329,'-rosa,1\r\n"
