"""The commands that show things, and the options that shape a board."""

import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import knighttour as kt
from knighttour._cli.main import main

ELL = np.ones((8, 12), bool)
ELL[:4, 6:] = False


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def save_ell(name, shape, ground, dtype=np.uint8, **options):
    pixels = np.array([ground, shape], dtype)[np.kron(ELL, np.ones((8, 8), int))]
    Image.fromarray(pixels).save(name, **options)


def holes_in(grid):
    return np.array([[cell == "#" for cell in line.split()] for line in grid.splitlines()])


def test_trace_prints_its_events(run):
    assert run("trace 3 --start b2") == (0, "place b2 1\nundo b2 1\n", "")
    status, out, err = run("trace 5 --max-placements 2")
    assert (status, out, "cut off" in err) == (0, "place a5 1\nplace b3 2\n", True)


def test_trace_writes_what_the_library_does(run):
    assert run("trace 6 --start c3 --closed --method warnsdorff --ties random --seed 4 -o a.html")[0] == 0
    kt.trace(6, "c3", closed=True, method="warnsdorff", ties="random", seed=4).save("b.html")
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()
    assert run("trace 3 --without b2 --width 100 -o a.gif")[0] == 0
    with Image.open("a.gif") as image:
        assert (image.n_frames, image.width) == (8, 100)


def test_draw_marks_a_fault(run):
    Path("homework.txt").write_text("1 4 7 10\n12 9 2 5\n3 6 8 11\n")
    status, _, err = run("draw homework.txt -o marked.svg")
    assert (status, "invalid tour" in err) == (1, True)
    assert "Faulty walk" in Path("marked.svg").read_text("utf-8")


def test_draw_a_board_alone(run):
    expected = kt.draw(kt.Board(5, 5, ["c3"]), theme="print", coordinates=False).to_svg()
    assert run("draw --board 5 --without c3 --theme print --no-coordinates") == (0, expected, "")


def test_without(run):
    Path("puzzle.txt").write_text("S..\n...\n...\n")
    assert run("count --puzzle puzzle.txt --without b2")[:2] == (0, "2\n")
    assert np.argwhere(holes_in(run("solve --without d4 --without 3,3")[1])).tolist() == [[3, 3], [4, 3]]


@pytest.mark.parametrize(
    ("name", "shape", "ground", "dtype", "flags"),
    [
        ("black.png", 0, 255, np.uint8, ""),
        ("scan.jpg", 90, 200, np.uint8, ""),
        ("deep.png", 9000, 60_000, np.uint16, ""),
        ("yellow.png", (255, 255, 0), (255, 255, 255), np.uint8, ""),
        ("on_yellow.bmp", (0, 0, 0), (255, 255, 0), np.uint8, ""),
        ("clear.png", (255, 255, 255, 255), (0, 0, 0, 0), np.uint8, ""),
        ("white.gif", 255, 0, np.uint8, "--invert"),
    ],
)
def test_a_mask_as_people_save_it(run, name, shape, ground, dtype, flags):
    save_ell(name, shape, ground, dtype)
    status, out, err = run(f"solve --mask {name} --size 12 --closed {flags}")
    assert (status, "72 squares of 8x12" in err) == (0, True)
    assert (holes_in(out) == ~ELL).all()


def test_a_photograph_is_turned_the_right_way_up(run):
    exif = Image.Exif()
    exif[0x0112] = 6  # The orientation: a quarter turn clockwise.
    save_ell("photo.jpg", 0, 255, exif=exif)
    assert (holes_in(run("solve --mask photo.jpg --size 12")[1]) == ~np.rot90(ELL, -1)).all()


def test_a_mask_is_trimmed_unless_told_otherwise(run):
    save_ell("ell.png", 0, 255)
    status, out, err = run("solve --mask ell.png --size 12 --closed --without a1")
    assert (status, holes_in(out).sum(), "trimmed 1 " in err) == (0, 26, True)
    assert run("solve --mask ell.png --size 12 --closed --without a1 --no-trim")[0] == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve --size 20", "need --mask"),
        ("solve 8 --mask ell.png", "--size"),
        ("solve --mask ell.png --size 9999", "from 1 to 2,000"),
        ("solve --mask ell.png --size 3", "larger --size"),
        ("solve --mask blank.png", "one shade"),
        ("solve --mask text.png", "--puzzle"),
        ("solve --mask half.png", "damaged"),
        ("solve --mask missing.png", "missing.png"),
        ("solve --without z9", "--without must be on the 8x8 board"),
        ("trace --ties pohl", "--method warnsdorff"),
        ("trace --seed 1", "--ties random"),
        ("trace --max-placements 2000000 -o out.html", "--max-placements"),
        ("trace -o out.gif", "--max-placements of 5"),
        ("trace -o out.html --width 300", "for a GIF"),
        ("draw -o out.svg", "needs the FILE"),
    ],
)
def test_bad_input(run, line, message):
    save_ell("ell.png", 0, 255)
    save_ell("blank.png", 255, 255)
    Path("text.png").write_text("..#\n")
    Path("half.png").write_bytes(Path("ell.png").read_bytes()[:70])
    status, out, err = run(line)
    assert (status, out, list(Path().glob("out.*"))) == (2, "", [])
    assert message in err
