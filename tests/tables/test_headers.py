import openpyxl
import pytest

from wtc_core.tables import ReadOptions, column_texts, guess_text_column, read_table, write_table

TEXTS = ["The box came wet", "I want my money back", "Charged twice", "No reply for a week", "Is it in stock?"]


def sheet(path, header, merges, rows):
    book = openpyxl.Workbook()
    for row in [*header, *rows]:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    book.save(path)
    return path


@pytest.mark.parametrize(
    ("header", "merges", "names"),
    [
        ([["Person", None, "Order", None], ["No", "Town", "Stars", "Why?"]], ["A1:B1", "C1:D1"], None),
        ([["Person", None, "Order", None], ["No", "Town", "Stars", "Why?"]], [], None),
        ([["Spring survey"], [], ["Person", None, "Order"], ["No", "Town", "Stars", "Comment"]], ["A1:D1"], None),
        (
            [["ID", "Order", None, None], [None, "Town", "Stars", "Comment"]],
            ["A1:A2", "B1:D1"],
            ["ID", "Town", "Stars", "Comment"],
        ),
        (
            [["Shop", None, "Courier", None], ["Stars", "Town", "Stars", "Why?"]],
            ["A1:B1", "C1:D1"],
            ["Shop: Stars", "Town", "Courier: Stars", "Why?"],
        ),
    ],
)
def test_a_header_of_groups_and_names(tmp_path, header, merges, names):
    names = names or header[-1]
    rows = [[number, "Leeds", 3, text] for number, text in enumerate(TEXTS)]
    table = read_table(sheet(tmp_path / "in.xlsx", header, merges, rows))
    assert (table.columns, column_texts(table, names[-1])) == (names, TEXTS)
    assert "2 rows" in table.notes[-1]
    assert len(read_table(tmp_path / "in.xlsx", table.options)) == len(TEXTS)
    for name in ("out.csv", "out.xlsx"):
        write_table(table.with_columns({"predicted_label": ["a"] * 5, "confidence": [0.5] * 5}), tmp_path / name)
        back = read_table(tmp_path / name)
        assert (back.columns, len(back)) == ([*names, "predicted_label", "confidence"], len(TEXTS))


def test_a_second_row_that_may_be_names_is_kept_and_pointed_out(saved):
    table = read_table(saved("Person,,Order\nFirst,Last,Remark\nA,B,Too slow\nC,D,Wet box\n"))
    assert len(table) == 3
    assert "set the header row to 2" in " ".join(table.notes)


@pytest.mark.parametrize(
    "content",
    [
        "id,,text\nn/a,x,The box came wet and two cups in it were broken\n2,y,b\n3,z,c\n",
        "id,,text\n1,x,Late\n2,y,b\n3,z,c\n",
        "Survey,Spring,\nid,town,text\n1,x,Late\n2,y,b\n3,z,c\n",
        "Q1,Q2\n4,Why was it late?\n2,b\n3,c\n",
    ],
)
def test_a_first_answer_or_a_title_is_no_second_header(saved, content):
    table = read_table(saved(content))
    assert (len(table), len(table.header)) == (3, 1)


@pytest.mark.parametrize(
    "header",
    [
        "Respondent,Is there anything else you would like to tell us about your order",
        "Befragte,Gibt es sonst noch etwas zu Ihrer Bestellung zu sagen",
        "Q1,Q2\nWho are you?,What else would you like us to know",
    ],
)
def test_a_question_with_no_question_mark(saved, header):
    table = read_table(
        saved(header + "".join(f"\nPerson {name},{text}" for name, text in zip("ABCDE", TEXTS, strict=True)))
    )
    assert column_texts(table, guess_text_column(table)) == TEXTS


def test_a_label_that_looks_like_a_name_hides_no_text(saved):
    table = read_table(saved("tell me what day it is,date\nwake me at six,alarm\nplay a song,music\n"))
    assert "“tell me what day it is” is taken" in table.notes[0]


def test_a_question_above_a_single_column(saved):
    assert len(read_table(saved("\n".join(["What could we have done better for you", *TEXTS])))) == len(TEXTS)


@pytest.mark.parametrize("first", ["Good", "Late again", "Is it in stock?", "Why did you charge my card twice"])
@pytest.mark.parametrize("others", [[""] * 6, ["Ann,", "Bo,", "Cy,", "Di,", "Ed,", "Flo,"], ["n/a,", *["4,"] * 5]])
def test_with_no_header_the_first_text_is_kept_or_named(saved, first, others):
    texts = [first, *TEXTS]
    path = saved("".join(f"{other}{text}\n" for other, text in zip(others, texts, strict=True)))
    table = read_table(path)
    assert len(table) == len(texts) or "set the header row to 0" in table.notes[0]
    table = read_table(path, ReadOptions(header_row=0))
    assert column_texts(table, table.columns[-1]) == texts
