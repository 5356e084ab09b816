from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.history.attendance import absent, present
from game_rules.protocol.commands import CallAnother
from server.exports.lessons import lessons_in
from server.log.store import Store
from tests.support.front import FrontClass
from tests.support.whole_lesson import log_in


def test_only_those_who_came_to_the_front_are_known_to_have_been_there(tmp_path):
    group = FrontClass(FingerMathsSettings(), names=["Ada", "Ben", "Cy", "Dee"], teams=2)
    group.teacher(CallAnother(seat=group.lanes[0].seat))
    came_up = {lane.name for lane in group.lanes}
    for step in ("end_game", "lobby"):
        group.control(step)
    with Store.reading(log_in(tmp_path, group.log).evidence) as store:
        (lesson,) = lessons_in(store, "BCDFG")
        assert {(each.name, each.status) for each in present(lesson).values()} == {
            (name, "seated") for name in came_up
        }
        assert absent(lesson) == []
        assert lesson.rounds[0].void(None).cause == "absent"
