"""Forgetting, in what the first release stored."""

import pytest

from game_rules.room.replay import Replay
from server.data_folder import DataFolder
from server.log.store import Store
from server.log.verify import verify_store
from tests.server.privacy.test_erasing import forget, rows_of
from tests.support.rooms import Class


@pytest.mark.parametrize(("forgotten", "other"), [("7B", "8C"), ("8C", "7B")])
def test_namesakes_who_had_one_seat_in_turn_are_forgotten_apart(data_dir, forgotten, other):
    folder = DataFolder(data_dir)
    others = [r for r in rows_of(folder) if (r["player"], r["class"]) == ("Sam Lee", other)]
    forget(folder, pupil="Sam Lee", class_name=forgotten)
    assert [row for row in rows_of(folder) if row["player"] == "Sam Lee"] == others
    assert "RVMFG" in {row["room"] for row in others}
    assert b"Sam Lee" not in forget(folder, pupil="Sam Lee")
    verify_store(folder.evidence)


def test_a_class_goes_without_the_rounds_of_the_next_in_its_room(data_dir):
    folder = DataFolder(data_dir)
    others = [row for row in rows_of(folder) if row["class"] == "8C"]
    forget(folder, class_name="7B")
    assert [row for row in rows_of(folder) if row["class"] == "8C"] == others
    left = {row["player"] for row in rows_of(folder) if row["class"] == "7B"}
    assert {name.split()[0] for name in left if name} == {"(erased"}


def test_paused_own_pace_maths_keeps_a_classmates_answers(data_dir):
    folder = DataFolder(data_dir)
    assert b"Xavi" not in forget(folder, pupil="Xavi Ruiz")
    with Store.reading(folder.evidence) as store:
        group = Class(history=next(store.open_rooms()).history)
    group.control("end_game")
    assert [each.outcome for each in group.result.outcomes].count("right") == 2
    assert group.replays() == [Replay.SAME]
