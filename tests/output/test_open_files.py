"""Every `save` writes to an open file what it writes to a path."""

import codecs
import gzip
import io
import sys
import tempfile
import zipfile

import pytest

import knighttour as kt

TOUR = kt.backtrack((3, 4))
CSV = "1,4,7,10\n12,9,2,5\n3,6,11,8\n"
PUZZLE = kt.Puzzle(5, {"a1": 1})
LETTERED = kt.draw(TOUR, caption="Rösselsprung")


@pytest.mark.parametrize(
    ("value", "format"),
    [(TOUR, "json"), (PUZZLE, "grid"), (LETTERED, "svg"), (kt.trace(5, max_placements=20), "html")],
    ids=["tour", "puzzle", "picture", "trace"],
)
def test_text_and_bytes_get_what_a_path_gets(value, format, tmp_path):
    value.save(tmp_path / "saved", format=format)
    value.save(text := io.StringIO(), format=format)
    value.save(binary := io.BytesIO(), format=format)
    assert text.getvalue().encode() == binary.getvalue() == (tmp_path / "saved").read_bytes()


@pytest.mark.parametrize("mode", ["w+", "w+b"])
@pytest.mark.parametrize("opened", [tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile])
def test_a_wrapper_is_written_where_it_stands_and_left_open(opened, mode):
    with opened(mode=mode) as file:
        TOUR.save(file, format="csv")
        TOUR.save(file, format="csv")
        file.seek(0)
        assert file.read() == (2 * CSV.encode() if "b" in mode else 2 * CSV)


@pytest.mark.parametrize("mode", ["wb", "wt"])
def test_gzip(mode, tmp_path):
    with gzip.open(tmp_path / "tour.gz", mode) as file:
        TOUR.save(file, format="csv")
    assert gzip.decompress((tmp_path / "tour.gz").read_bytes()).decode().split() == CSV.split()


def test_a_member_of_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "tours.zip", "w") as archive:
        with archive.open("tour.csv", "w") as member:
            TOUR.save(member, format="csv")
        assert archive.read("tour.csv") == CSV.encode()


def test_standard_output_keeps_its_order(capsys):
    print("before")
    TOUR.save(sys.stdout, format="csv")
    print("after")
    assert capsys.readouterr().out == f"before\n{CSV}after\n"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_text_file_keeps_its_encoding_and_line_ends(encoding, tmp_path):
    with open(tmp_path / "tour.csv", "w", encoding=encoding, newline="\r\n") as file:
        TOUR.save(file)
        assert (tmp_path / "tour.csv").read_bytes() == CSV.replace("\n", "\r\n").encode(encoding)


def test_a_writer_of_codecs():
    LETTERED.save(codecs.getwriter("utf-8")(binary := io.BytesIO()), format="svg")
    assert binary.getvalue().decode() == LETTERED.to_svg()


@pytest.mark.parametrize(
    ("format", "kind", "message"),
    [
        (None, ValueError, "needs format=, one of 'svg'"),
        ("csv", ValueError, "format must be"),
        ("png", TypeError, "needs a binary file"),
        ("svg", ValueError, "must be UTF-8, but the file is cp1252"),
    ],
)
def test_a_refusal_writes_nothing(format, kind, message):
    file = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    with pytest.raises(kind, match=message):
        LETTERED.save(file, format=format)
    assert file.buffer.getvalue() == b""
