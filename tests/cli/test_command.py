"""The command line, in this process where that will do, and as a program where it will not."""

import io
import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

import knighttour as kt
from interrupts import heed_signals
from judge import CLOCKWISE, all_tours, assert_tour
from knighttour._cli.main import main
from knighttour._cli.parser import COMMANDS, build_parser
from samples import NAMES, table

PROGRAM = [sys.executable, "-m", "knighttour"]
ENDLESS = "solve 8 --start c8 --method backtrack --no-prune"  # Some 5e20 placements.
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("board.txt").write_text("S..\n.#.\n...\n")
    Path("marks.txt").write_text("xxx\nx.x\nxxx\n")
    Path("tour.txt").write_text(table())

    def run(line, given=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capsys.readouterr())

    return run


def test_a_value_may_start_with_a_minus(run):
    moves = ";".join(f"{row},{col}" for row, col in CLOCKWISE)
    tour = kt.backtrack(5, order="clockwise")
    assert run(f"solve 5 --method backtrack --order '{moves}'") == (0, f"{tour}\n", "")
    assert run("solve --puzzle - --hole -+", "...\n.+.\n...").status == 0
    assert "must be on the 8x8 board" in run("solve --start -1,0").err


def test_an_invalid_tour_is_told_how_it_was_read(run):
    status, _, err = run("verify -", "A title\n" + table().replace("19", "18"))
    assert status == 1
    assert err.startswith("read lines 2 to 5 as a grid numbered from 1\nknighttour: invalid tour: ")


def test_messages_name_options_and_keep_file_names(run):
    assert "--free and of holes with --hole" in run("solve --puzzle -", "....\n.xx.\n....").err
    assert "width=3.txt" in run("verify width=3.txt").err


def test_a_bare_solve_prints_a_plain_grid(run):
    assert run("solve") == (0, f"{kt.solve(8)}\n", "")


@pytest.mark.parametrize(
    ("options", "constraints"),
    [
        ("--start 2,1 --closed", {"start": (2, 1), "closed": True}),
        ("--start '(0, 0)' --end B6 --open", {"start": (0, 0), "end": (0, 1)}),
        ("--prefix a1,b3", {"prefix": [(5, 0), (3, 1)]}),
        ("--prefix '0,0 1,2'", {"prefix": [(0, 0), (1, 2)]}),
        ("--method warnsdorff --max-backtracks 1000 --first 0", {"start": (0, 0)}),
    ],
)
@pytest.mark.parametrize("format", ["grid", "squares", "csv", "json"])
def test_solve(run, options, constraints, format):
    assert_tour(kt.verify(run(f"solve 6x7 {options} --format {format}").out), 6, 7, **constraints)


@pytest.mark.parametrize("order", ["clockwise", str(CLOCKWISE), " ".join(f"{r},{c}" for r, c in CLOCKWISE)])
def test_order_and_stats(run, order):
    result = run(f"solve 5 --start 0,4 --method backtrack --order '{order}' --no-prune --stats")
    assert kt.verify(result.out).path == next(all_tours(5, 5, start=(0, 4), order=CLOCKWISE))
    assert re.fullmatch(r"placements: 288, time: [0-9.]+ s\n", result.err)


@pytest.mark.parametrize("way", ["--no-batches", "--threads 2"])
def test_batches_and_threads_change_only_the_time(run, way):
    result = run(f"solve 5 --start 2,4 --method backtrack --no-prune {way} --stats")
    assert kt.verify(result.out) == kt.backtrack(5, (2, 4))
    assert result.err.startswith("placements: 82,023,")


def test_random_prints_a_seed_that_repeats_it(run):
    drawn = run("solve --random")
    assert run(f"solve --seed {drawn.err.removeprefix('seed: ')}").out == drawn.out


@pytest.mark.parametrize("options", ["board.txt", "marks.txt --free x", "- --method backtrack"])
def test_a_puzzle_and_how_it_was_read(run, options):
    result = run(f"solve --puzzle {options}", "...\n.#S\n...")
    assert_tour(kt.verify(result.out), 3, 3, [(1, 1)])
    assert re.match(r"read a board of 3x3 with 8 squares \('.'\), 1 hole \('.'\)", result.err)


def test_count(run):
    assert run("count 5 --threads 1 --max-memory 1G") == (0, "1728\n", "")
    assert run("count 6x6 --closed --undirected").out == "9862\n"
    assert run("count 6x6 --closed --distinct").out == "1245\n"
    assert run("count 6x6 --closed --symmetry quarter-turn --distinct").out == "5\n"
    assert run("count 4")[:2] == (0, "0\n")


@pytest.mark.parametrize(("format", "between"), [("squares", "\n"), ("json", "\n"), ("grid", "\n\n")])
def test_list(run, format, between):
    listed = run(f"list 3x4 --format {format}").out.strip().split(between)
    assert sorted(kt.verify(text).path for text in listed) == sorted(all_tours(3, 4))


def test_list_to_a_limit(run):
    assert run("list 8 --start a1 --limit 3 -o some.squares") == (0, "", "")
    assert [line[:3] for line in Path("some.squares").read_text().splitlines()] == ["a1 "] * 3


def test_verify(run):
    verdict = f"valid tour of 4x5, open, from {NAMES[0]} to {NAMES[-1]}\n"
    assert run("verify tour.txt") == (0, verdict, "read lines 1 to 4 as a grid numbered from 1\n")
    assert run("verify - --board 4x5 --open", " ".join(NAMES)).out == verdict
    assert run("verify - --puzzle board.txt --closed", "1 6 3\n4 0 8\n7 2 5").status == 0


def test_draw(run):
    tour = kt.verify(NAMES)
    assert run("draw tour.txt --no-numbers --width 300").out == tour.to_svg(numbers=False, width=300)
    assert run("draw tour.txt -o tour.svg --animate").status == 0
    assert Path("tour.svg").read_text() == tour.to_svg(animate=True)


def test_compare(run):
    rows = [re.split("  +", line) for line in run("compare 5 --start 0,4 --order clockwise").out.splitlines()]
    assert [row[0] for row in rows] == ["method", "pure Python", "literal", "pruned", "Warnsdorff", "solve"]
    assert [row[1:3] for row in rows[1:4]] == [["tour", "288"], ["tour", "288"], ["tour", "-"]]
    totals = run("compare 3x4 --all-starts --timeout 30").out.splitlines()[1:]
    assert [re.split("  +", line)[1:4] for line in totals] == [["6", "6", "0"]] * 5
    assert run("compare 8 --start c8 --timeout 0.01").out.count("gave up") >= 2


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("solve 5x5 --start 1,2", 1, "colour"),
        ("solve 4 -o tour.txt", 1, "no tour"),
        ("list 4 -o tour.txt", 1, "no tour of 4x4"),
        ("verify tour.txt --closed", 1, "invalid tour: the tour is not closed"),
        ("verify tour.txt --first 0", 1, "must be from 0"),
        ("solve 0x8", 2, "at least 1 row"),
        (f"solve {2**31}", 2, "at most"),
        (f"solve {10**30}x1", 2, "at most"),
        ("solve board.txt", 2, "--puzzle"),
        ("solve --start z9", 2, "start must be on the 8x8 board"),
        ("solve --start 1", 2, "ROW,COL"),
        ("solve --prefix a1,a2", 2, "knight's move"),
        ("solve --timeout nan", 2, "seconds"),
        ("solve --closed --open", 2, "not allowed"),
        ("solve --order clockwise", 2, "--order needs --method backtrack or warnsdorff"),
        ("solve --method backtrack --seed 0", 2, "--seed needs --method auto"),
        ("solve --no-batches", 2, "--no-batches needs --method backtrack"),
        ("solve --method backtrack --no-batches", 2, "--no-batches needs --no-prune"),
        ("solve --method backtrack --threads 2", 2, "--threads needs --no-prune"),
        ("solve --method backtrack --no-prune --no-batches --threads 2", 2, "does not go with --threads"),
        ("solve --method backtrack --no-prune --threads 0", 2, "at least 1"),
        ("solve --animate", 2, "--animate and --width are for pictures"),
        ("solve -o tour.doc", 2, "--format"),
        ("solve -o missing/tour.txt", 2, "missing/tour.txt: No such file"),
        ("solve --puzzle marks.txt", 2, "marks.txt: line 1 has 'x'.*--free.*--hole"),
        ("solve 5 --puzzle board.txt", 2, "not 5x5"),
        ("solve --free x", 2, "--puzzle"),
        ("count 5 --start a1 --undirected", 2, "directed"),
        ("verify 'no\x1b[2Jfile'", 2, r"no\\x1b\[2Jfile"),
        ("verify -", 2, "standard input: the text is empty"),
        ("verify - --puzzle -", 2, "only one"),
        ("draw tour.txt -o tour.txt", 2, "pictures"),
        ("frobnicate", 2, "invalid choice"),
        (f"{ENDLESS} --timeout 0.01", 3, "timeout"),
        (f"{ENDLESS} --max-placements 5 -o tour.txt", 3, "--max-placements"),
    ],
)
def test_a_failure_is_one_message_and_loses_nothing(run, line, status, message):
    result = run(line)
    assert result[:2] == (status, "")
    assert re.fullmatch(f"(read .*\n)?knighttour.*{message}.*\n", result.err)
    assert Path("tour.txt").read_text() == table()
    assert len(os.listdir()) == 3


def test_help_and_version(run):
    assert run("--version").out == f"knighttour {kt.__version__}\n"
    assert run("").out == run("--help").out
    for command in COMMANDS:
        assert command.EXAMPLES[-1] in run(f"{command.NAME} --help").out


def test_the_examples_in_the_help_and_the_manual_parse():
    manual = "".join(page.read_text("utf-8") for page in Path(__file__).parents[2].glob("docs/*.md"))
    manual = manual.replace("\\\n", "")
    lines = re.findall(r"(?:^|^\$ |\| |`)knighttour ([a-z]+ [^|>#`\n]*)", manual, re.MULTILINE)
    lines = [line for line in lines if "--help" not in line]
    assert {line.split()[0] for line in lines} == {command.NAME for command in COMMANDS}
    for line in [*lines, *(line for command in COMMANDS for line in command.EXAMPLES)]:
        assert build_parser().parse_args(shlex.split(line)).run


@pytest.mark.parametrize("line", ["list 8", "solve 500"])
def test_a_closed_pipe_ends_quietly(line):
    with subprocess.Popen([*PROGRAM, *line.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline()
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        seen += os.read(terminal, 4096)
    return seen.decode()


@pytest.fixture
def at_terminal():
    import pty

    ours, theirs = pty.openpty()
    children = []

    def start(line):
        command = [*PROGRAM, *line.split()]
        children.append(subprocess.Popen(command, stdout=theirs, stderr=theirs, preexec_fn=heed_signals))
        os.close(theirs)
        return children[0], ours

    yield start
    for child in children:
        child.kill()
        child.wait()
    os.close(ours)


@posix
def test_a_terminal_gets_axis_labels(at_terminal):
    _, terminal = at_terminal("solve 3x4 --method backtrack")
    screen = read_until(terminal, b" d\r\n")
    assert screen.splitlines()[0] == "3 |  1  4  7 10"
    assert kt.verify(screen) == kt.backtrack((3, 4))


@posix
def test_a_terminal_sees_progress_and_ctrl_c_ends_it(at_terminal):
    child, terminal = at_terminal(f"{ENDLESS} --timeout 60")
    read_until(terminal, b"searching: ")
    child.send_signal(signal.SIGINT)
    assert "Traceback" not in read_until(terminal, b"interrupted")
    assert child.wait() == 130


@posix
def test_progress_can_be_switched_off(at_terminal, monkeypatch):
    monkeypatch.setenv("TQDM_DISABLE", "1")
    _, terminal = at_terminal(f"{ENDLESS} --timeout 1.5")
    assert read_until(terminal, b"\n").startswith("knighttour: gave up")


@posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_terminated_command_leaves_no_draft(at_terminal, tmp_path, name):
    (tmp_path / "tour.txt").write_text("old")
    child, terminal = at_terminal(f"{ENDLESS} --timeout 60 -o {tmp_path}/tour.txt")
    read_until(terminal, b"searching: ")
    assert len(os.listdir(tmp_path)) == 2
    child.send_signal(signal.Signals[name])
    assert child.wait() == -signal.Signals[name]
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("tour.txt", "old")]


@posix
@pytest.mark.parametrize("name", ["/dev/fd/1", "/dev/stdout", "link"])
def test_a_redirected_stream_keeps_what_it_held(tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/fd/1")
    (tmp_path / "log").write_text("earlier\n")
    with open(tmp_path / "log", "ab") as log:
        subprocess.run(
            [*PROGRAM, "solve", "3x4", "-o", name, "--format", "csv"], stdout=log, cwd=tmp_path, check=True
        )
    earlier, tour = (tmp_path / "log").read_text().split("\n", 1)
    assert (earlier, kt.verify(tour)) == ("earlier", kt.solve((3, 4)))


@pytest.mark.parametrize("name", ["new/", "new/."])
def test_a_folder_is_no_file_name(run, name):
    result = run(f"solve 5 -o {name} --format csv")
    assert (result.status, "names a folder" in result.err, Path("new").exists()) == (2, True, False)


def test_a_file_name_is_never_taken_for_an_option(run):
    assert run("verify max_memory.txt").err.startswith("knighttour: max_memory.txt: ")


@pytest.mark.parametrize(
    ("last", "message"),
    [
        ("2,1", "(2, 1) comes twice and (2, -1) is missing"),
        ("2,-2", "(2, -2) is not a knight's move and (2, -1) is missing"),
        ("", "but (2, -1) is missing"),
        ("2,-1 1,2 1,2", "but (1, 2) comes twice\n"),
        ("2.-1", "'2.-1' is no move"),
        ("a1", "'a1' is no pair"),
    ],
)
def test_a_bad_order_names_its_move(capsys, last, message):
    order = f"2,1 1,2 -1,2 -2,1 -2,-1 -1,-2 1,-2 {last}"
    with suppress(SystemExit):
        main(["solve", "5", "--method", "backtrack", "--order", order])
    assert message in capsys.readouterr().err
