from clients.games.air_art.doodles import DOODLES
from game_rules.games.air_art.actions import PickBrush
from game_rules.games.air_art.computer_umpire import LOOK_EVERY_MS
from game_rules.games.air_art.visible_ink import visible_lines
from game_rules.ink.canvas import PAPER
from game_rules.library import Library
from game_rules.prompts import Judging, Prompt
from game_rules.protocol.commands import Use
from game_rules.protocol.frames import Pointer
from game_rules.room.replay import Replay
from game_rules.round import SCREEN
from tests.support.rooms import LIBRARY, Class

(STAR,) = DOODLES[-1]


def playing(pupils, word, **settings):
    library = Library({"easy": [Prompt(text=word)]}, LIBRARY.recogniser)
    group = Class(pupils, library=library, teams=2)
    group.start(computer=True, **settings)
    return group


def draw(group, points, seat=None):
    for point, pressed in [*((point, True) for point in points), (points[-1], False)]:
        pointer = Pointer(point.real / 800, point.imag / 600, pressed)
        group.room.point(group.viewer(seat or group.artist), pointer, group.now)


def computer(group, who, board=0):
    return group.view(who).stage.guessing.boards[board].computer


def test_a_pupil_alone_scores_when_the_computer_names_the_drawing():
    group = playing(1, "star")
    group.wait(30_000)
    assert (computer(group, 1).guess, group.flow.phase) == (None, "round")
    draw(group, STAR)
    group.wait(LOOK_EVERY_MS)
    assert (group.outcomes, group.result.reason) == ({1: ("drew", 148)}, "guessed")
    assert group.replays() == [Replay.SAME]


def test_it_speaks_the_language_of_the_bank():
    bank = [Prompt(text="une étoile", judging=Judging(language="fr"))]
    group = Class(1, library=Library({"easy": bank}, LIBRARY.recogniser))
    group.start(computer=True)
    draw(group, STAR)
    group.wait(LOOK_EVERY_MS)
    assert group.result.reason == "guessed"
    assert group.replays() == [Replay.SAME]


def test_as_a_rival_it_gives_no_answer_away_and_changes_no_score():
    group = playing(2, "star", hints=False)
    draw(group, STAR)
    group.wait(LOOK_EVERY_MS)
    (guesser,) = group.guessers
    assert computer(group, guesser).answer_ms == LOOK_EVERY_MS
    assert not any('"star"' in group.view(who).model_dump_json() for who in (guesser, SCREEN))
    group.wait(60_000)
    assert {points for _, points in group.outcomes.values()} == {0}


def test_a_wrong_guess_is_called_out_but_not_to_another_team_in_a_race():
    group = playing(4, "giraffe", mode="race")
    draw(group, STAR, *group.with_part("artist", team=0))
    for _ in range(2):
        group.wait(LOOK_EVERY_MS)
    mate, other = (group.with_part("guesser", team)[0] for team in (0, 1))
    assert [computer(group, who).guess for who in (mate, other, SCREEN)] == ["star", None, None]


def test_it_sees_only_the_ink_that_shows():
    group = playing(1, "star")
    draw(group, [complex(x, 300) for x in range(100, 701, 10)])
    group.send(1, Use(tool=PickBrush(colour=PAPER, size=2)))
    draw(group, [complex(400, y) for y in range(200, 401, 20)])
    group.send(1, Use(tool=PickBrush()))
    draw(group, [400 + 300j])
    lines = visible_lines(group.flow.stage.tools_by_board[0].canvas)
    assert [(line[0, 0], line[-1, 0]) for line in lines] == [(100, 350), (450, 700), (400, 400)]
