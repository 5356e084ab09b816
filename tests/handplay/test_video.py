import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
import pytest

from benchmarks.local_server import HANDPLAY
from game_rules.errors import UserError
from game_rules.games.air_art.actions import Blank, Clear, PickBrush, Undo
from game_rules.history.drawings import artist_called
from game_rules.ink.canvas import PALETTE
from game_rules.protocol.commands import Use
from game_rules.protocol.frames import Pointer
from lab.video.clip import Clip
from lab.video.colour import Colour
from lab.video.position_files import read_positions
from server.data_folder import DataFolder
from server.log.store import Batch, Store
from tests.lab.video.scenes import FRAMES, read_clip, true_centre, write_clip, yard
from tests.support.command_line import handplay
from tests.support.models import in_process
from tests.support.rooms import Class


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("clip") / "yard.mp4", yard())


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def shows(picture, x, y, colour):
    return np.abs(picture[round(y), round(x)].astype(int) - Colour.named(colour)).max() < 45


def test_a_clip_is_tracked_scored_and_given_a_trail_and_a_sticker(clip, tmp_path):
    assert (
        "60 of 75 frames (colour 60)" in in_process("video", "track", clip, "-o", "ball.csv").stderr
    )

    places = ["{},{}".format(*true_centre(frame) or ("", "")) for frame in range(FRAMES)]
    rows = "".join(f"{frame},{place}\n" for frame, place in enumerate(places))
    (tmp_path / "truth.csv").write_text(f"frame,x,y\n{rows}")
    scored = in_process("video", "score", "ball.csv", "truth.csv", "--clip-size", "320x180").stdout
    error, *counts = (line[19:] for line in scored.splitlines())
    assert float(error.split("%")[0]) < 1
    assert counts == ["0 of 60 with a ball", "0 of 15 without one", "60 of 75 (80.0%)"]

    cv2.imwrite("dot.png", np.full((8, 8, 3), Colour.named("purple"), np.uint8))
    options = ("--sticker", "dot.png", "--seconds", 5, "--colour", "white", "--size", 1.5)
    in_process("video", "trails", clip, "ball.csv", "-o", "out.mp4", *options)
    times_s, pictures = read_clip("out.mp4")
    assert times_s == read_clip(clip)[0]
    assert shows(pictures[20], *true_centre(20), "purple")
    assert shows(pictures[20], *true_centre(12), "white")


def draw(group, seat, colour, y):
    """A line from left to right, in a fifth of a second."""
    group.send(seat, Use(tool=PickBrush(colour=list(PALETTE).index(colour), size=2)))
    for x, pressed in ((0.1, True), (0.5, True), (0.9, True), (0.9, False)):
        group.room.point(group.viewer(seat), Pointer(x, y / 600, pressed), group.now)
        group.wait(50)


def logged(group):
    """The options that name the round."""
    group.control("skip")
    with closing(Store.writing(DataFolder(Path.cwd()).evidence)) as store:
        store.append([Batch("BCDFG", "2026-09-01T09:00:00.000+00:00", group.log)])
    return "--data-dir", ".", "--room", "bcdfg", "--round", group.result.round


def test_a_round_is_filmed_as_it_was_made_and_its_path_fits_another_clip():
    group = Class(2)
    group.start()
    draw(group, group.artist, "green", 100)
    group.send(group.artist, Use(tool=Clear()))
    draw(group, group.artist, "red", 200)
    draw(group, group.artist, "blue", 300)
    group.send(group.artist, Use(tool=Undo()))
    draw(group, group.artist, "purple", 400)
    draw(group, group.artist, "paper", 400)
    which = logged(group)

    in_process("video", "round", *which, "--artist", "pupil")
    film = Clip(next(Path.cwd().glob("BCDFG-round-*.mp4")))
    lines = {"green": 100, "red": 200, "blue": 300, "purple": 400}
    stages = [
        [name for name, y in lines.items() if shows(picture, 408, y + 8, name)]
        for _, picture in film.frames()
    ]
    assert [" ".join(names) for names, _ in groupby(stages)] == [
        *("", "green", "", "red", "red blue", "red", "red purple", "red")
    ]

    in_process("export", *which, "--format", "path", "-o", "path.csv")
    tall = [np.zeros((400, 200, 3), np.uint8)] * 5
    write_clip("tall.mp4", tall, times_ms=[0, 20, 40, 60, 80])
    in_process("video", "trails", "tall.mp4", "path.csv", "-o", "out.mp4", "--board", "--size", 2)
    # A quarter of the size, and centred: the board's (400, 100) is the clip's (100, 150).
    assert shows(read_clip("out.mp4")[1][4], 100, 150, "yellow")


def test_a_race_is_filmed_side_by_side_without_a_blanked_board():
    group = Class(6, teams=3)
    group.start(mode="race")
    for team, colour in enumerate(("red", "green", "blue")):
        draw(group, *group.with_part("artist", team), colour, 300)
    group.teacher(Blank(board=1))
    which = logged(group)

    in_process("video", "round", *which, "--speed", 20, "-o", "race.mp4")
    film = Clip(Path("race.mp4"))
    last = film.picture(len(film) - 1)
    assert film.size == (1624, 680)
    assert shows(last, 408, 308, "red")
    assert shows(last, 1216, 308, "blue")
    with pytest.raises(UserError, match=r"no drawing by Zed; choose Pupil \d or Pupil \d\."):
        in_process("video", "round", *which, "--artist", "Zed")

    in_process("video", "round", *which, "--speed", 20, "-o", "race.mp4")
    write_clip("footage.mp4", [last[:16, :16].copy()] * 2)
    with pytest.raises(UserError, match="would be lost"):
        in_process("video", "round", *which, "-o", "footage.mp4")


def test_an_artist_is_found_by_a_first_name_that_nobody_shares():
    artists = ["Zoë Adams", "Sam", "Sam Lee", "Al Khan", "Al Wood"]
    assert artist_called("zoe", artists, 1) == "Zoë Adams"
    assert artist_called("sam", artists, 1) == "Sam"
    with pytest.raises(
        UserError, match=r"more than one drawing by Al; choose Al Khan or Al Wood\."
    ):
        artist_called("Al", artists, 1)
    with pytest.raises(UserError, match="no drawing by Zo; choose Zoë Adams or Sam or"):
        artist_called("Zo", artists, 1)


def test_a_command_replaces_its_own_result_and_no_other_file(clip):
    for _ in range(2):
        in_process("video", "track", clip, "-o", "ball.csv")
        in_process("video", "trails", clip, "ball.csv", "-o", "out.mp4")
    Path("labels.csv").write_text("frame,time_s,x,y,clip_width,clip_height\n0,0,5,5,320,180\n")
    Path("notes.mp4").write_text("not a film")
    shutil.copy(clip, "footage.mp4")
    before = {path: path.read_bytes() for path in Path.cwd().iterdir()}
    for command, *rest in (
        ("track", "-o", "labels.csv"),
        ("track", "-o", "labels.csv", "--detector", "any"),
        ("label", "-o", "ball.csv"),
        ("trails", "ball.csv", "-o", "footage.mp4"),
        ("trails", "ball.csv", "-o", "notes.mp4"),
    ):
        with pytest.raises(UserError, match="give -o another name"):
            in_process("video", command, clip, *rest)
    assert {path: path.read_bytes() for path in Path.cwd().iterdir()} == before


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("trails p.csv p.csv -o out.mp4", "not a video"),
        ("trails p.csv CLIP -o out.mp4", "yard.mp4 is a video, not a table; put the clip first"),
        ("score CLIP p.csv", "yard.mp4 is a video, not a table"),
        ("trails CLIP p.csv -o CLIP", "also an input"),
        ("trails CLIP p.csv -o out.mp4", "No position is in this clip .* --board"),
        ("trails CLIP p.csv -o out.mp4 --colour mauve", "not a colour"),
        ("trails CLIP p.csv -o out.mp4 --from-size 0x9", "two whole numbers"),
        ("track CLIP -o out.csv --colour purple", "No ball of the colour"),
        ("track CLIP -o out.csv --at 900,1", "320 x 180"),
        ("track CLIP -o out.csv --detect-at-10hz", "needs a detector"),
        ("track CLIP -o out.csv --detector any", "`detector` extra"),
        ("score p.csv p.csv", "--clip-size"),
    ],
)
def test_a_mistake_is_explained_and_leaves_no_file(clip, tmp_path, monkeypatch, command, complaint):
    monkeypatch.setitem(sys.modules, "torch", None)
    (tmp_path / "p.csv").write_text("frame,x,y\n0,700,500\n")
    with pytest.raises(UserError, match=complaint):
        in_process("video", *(clip if word == "CLIP" else word for word in command.split()))
    assert [path.name for path in tmp_path.iterdir()] == ["p.csv"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_labelling_with_no_display_is_one_sentence(clip, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "needs a window" in handplay("video", "label", clip, "-o", "labels.csv").mistake


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        xvfb.terminate()


@pytest.mark.long
def test_a_clip_is_labelled_in_a_real_window(clip, display):
    def xdotool(words):
        subprocess.run(["xdotool", *words.split()], env=display, check=True, timeout=60)

    def until(words, done):
        """A busy machine may take any time to show the window, or to answer."""
        xdotool(words)
        while not done():
            time.sleep(0.1)

    def saved():
        return read_positions(Path("labels.csv")).boxes if Path("labels.csv").exists() else {}

    command = [*HANDPLAY, "video", "label", clip, "-o", "labels.csv", "--per-second", "1"]
    with subprocess.Popen(command, env=display) as program:
        try:
            window = "search --sync --onlyvisible --name Handplay"
            while not saved():  # An empty window comes first.
                xdotool(f"{window} windowfocus %1 key a sleep 1")
            first = len(saved())
            until(f"{window} mousemove --window %1 100 500 click 1", lambda: len(saved()) > first)
            clicked = max(saved())
            assert saved()[clicked].centre == pytest.approx((30, 150), abs=1)
            until("key b sleep 2 key a", lambda: saved()[clicked] is None)
            xdotool("key Escape")
            assert program.wait(60) == 0
        finally:
            program.kill()
