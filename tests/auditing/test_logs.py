"""Logs as people save them, and as running programs print them."""

import io
import itertools
import os
import signal
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import pytest

import knighttour as kt
from interrupts import heed_signals
from knighttour._auditing import log as reading
from knighttour._cli.main import main
from students import search, text_of

LOG = search(12, 12, (0, 0), most=6000)
TEXT = text_of(LOG)
RIGHT = None, len(LOG)


@pytest.fixture(autouse=True)
def _no_estimates(monkeypatch):
    monkeypatch.setattr("knighttour._auditing.right._SECONDS_TO_ESTIMATE", 0)


def stream(pieces):
    pieces = iter(pieces)
    return SimpleNamespace(read=lambda size: next(pieces, b""))


@pytest.mark.parametrize(
    "line",
    [
        "place {} {} {}\r\n",
        "place {} {} {}\r",
        "place {} {} {}",
        "Place {:3} {:3}\t{:3} \n",
        "place {}: ({}, {})\n",
        "('place', {}, {}, {})\n",
        "\x1b[32mplace\x1b[0m \x1b[1;31m{}\x1b[m {} {}\x1b[0m\n",
        "2025-01-02 10:11:12,345 DEBUG place {} {} {} (tour.py:12)\n",
        "INFO:root:place {} {} {}\n",
        "main place {} {} {}\n",
        "place {} {} {}\ncannot place 1 2 3\nreplace 4 5 6\nplaced 7 8 9\nplace 1 2\n 1 2 3\n",
        "\N{BLACK CHESS KNIGHT} place\N{NO-BREAK SPACE}{} {} {}\n",
    ],
)
def test_lines(line):
    text = text_of(LOG, line)
    assert kt.audit(text, 12)[:2] == kt.audit(text.encode(), 12)[:2] == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding, tmp_path):
    path = tmp_path / "search.log"
    path.write_bytes(("Größe? " + TEXT).replace("\n", "\r\n").encode(encoding))
    with path.open("rb") as binary, path.open(encoding=encoding) as text:
        for source in path, binary, text, bytearray(path.read_bytes()):
            assert kt.audit(source, 12)[:2] == RIGHT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_at_a_time(encoding):
    data = text_of(LOG[:100]).encode(encoding)
    assert kt.audit(stream(bytes([byte]) for byte in data), 12)[:2] == (None, 100)


def test_a_log_that_is_cut_anywhere_is_right():
    text = text_of(LOG[:14])
    assert " 10\n" in text or " 11\n" in text
    for end in range(len("place 1 0 0"), len(text)):
        assert kt.audit(text[:end], 12).fault is None


def test_a_last_line_that_cannot_have_been_cut_is_judged():
    assert kt.audit("place 1 0 0\nplace 2 1 1", 8).fault == "move-table"
    assert kt.audit("place 1 0 0\nplace 2 1 1\n", 12).fault == "move-table"
    assert "cut off" in kt.audit("place 1 0 0\nplace 2 1 1", 12).message


def test_an_unsigned_row_that_wrapped_is_off_the_board():
    assert kt.audit(f"place 1 0 0\nplace 2 {2**64 - 1} 2\n").fault == "bounds"


def test_lines_that_were_passed_over_are_mentioned():
    assert "passed over: 1." in kt.audit("place 1 0 0\nplace 2 12\nplace 3 2 4\n").message


@pytest.mark.parametrize("log", ["", b"", "No solution\n", "search.log", bytes(range(256)), []], ids=repr)
def test_a_log_with_no_placement_shows_the_line(log):
    with pytest.raises(ValueError, match=r'print\("place", step, row, col'):
        kt.audit(log)


@pytest.mark.parametrize("other", [b"thinking\n" * 5000, b"." * 50_000], ids=["lines", "one line"])
def test_endless_other_text_ends_in_bounded_memory(other, monkeypatch):
    monkeypatch.setattr(reading, "MOST_OTHER_TEXT", 8 << 20)
    kt.audit(TEXT.encode(), 12)  # For the imports.
    tracemalloc.start()
    try:
        result = kt.audit(stream(itertools.chain([TEXT.encode()], itertools.repeat(other))), 12)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result[:2] == RIGHT
    assert "text with no placement" in result.message
    assert peak < 2 << 20
    with pytest.raises(ValueError, match="no line"):
        kt.audit(stream(itertools.repeat(other)))


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_pipe_is_read_no_further_than_the_limit(mode):
    out, into = os.pipe()
    with open(out, mode) as reader, open(into, "wb", buffering=0) as writer:
        writer.write(text_of(LOG[:50]).encode())
        assert kt.audit(reader, 12, limit=50)[:2] == (None, 50)


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("place 1 0 0\n", 0, "stopped waiting"),
        ("place 1 0 0\nplace 2 0 1\n", 1, "a knight moves"),
        ("", 2, "no line"),
    ],
)
def test_a_program_that_falls_silent_gets_its_verdict(text, status, words, monkeypatch, capsys):
    for name in "WAIT_FOR_MORE", "WAIT_AFTER_WRONG", *["WAIT_FOR_FIRST"] * (not text):
        monkeypatch.setattr(reading, name, 0.05)
    out, into = os.pipe()
    with open(out) as reader, open(into, "wb", buffering=0) as writer:
        writer.write(text.encode())
        monkeypatch.setattr(sys, "stdin", reader)
        assert main(["audit", "-", "--board", "5"]) == status
    assert words in "".join(capsys.readouterr())


def test_the_command_takes_a_piece_and_holes(monkeypatch, capsys):
    text = text_of(search(3, 3, (0, 0), [(0, 1), (1, 0), (0, -1), (-1, 0)], holes=[(1, 1)]))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert main(["audit", "-", "--board", "3", "--piece", "wazir", "--without", "b2"]) == 0
    assert "It ends with a tour" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_gives_the_verdict_so_far():
    command = [sys.executable, "-m", "knighttour", "audit", "-", "--board", "5"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, preexec_fn=heed_signals
    ) as audit:
        audit.stdin.write(b"place 1 0 0\n" + b"thinking\n" * 300_000)  # More than a pipe holds.
        audit.stdin.flush()
        audit.send_signal(signal.SIGINT)
        assert b"The log is right" in audit.stdout.read()
        assert audit.wait() == 130
