from game_rules.games.finger_maths.actions import Answer, MarkTeam
from server.desk.history import lesson_scores
from server.exports.export import ExportRequest, export
from tests.game_rules.games.finger_maths.test_lanes_round import LOCKS_MS, LanesClass
from tests.game_rules.games.finger_maths.test_marked_round import SUMS, reveal
from tests.server.exports.test_awkward_lessons import report_of, why
from tests.support.front import FrontClass
from tests.support.whole_lesson import log_in


def test_a_lane_s_number_is_explained_and_reported_with_who_gave_it(tmp_path):
    group = LanesClass()
    group.open_problem()
    right, wrong, asked = group.right, (group.right + 1) % 11, f"For “{group.prompt}”:"
    group.act_for(1, Answer(number=right))
    group.hold_up(wrong, None, ms=LOCKS_MS)
    folder = log_in(tmp_path, group.log)
    assert why(folder, 1) == [f"{asked} answered {wrong}. The answer is {right}."]
    assert why(folder, 2) == [f"{asked} answered {right}, which the teacher entered."]
    assert f"Team Red 0 of 1 0 {group.prompt} (said {wrong})" in report_of(folder)

    in_german = ExportRequest(language="de")
    report, log = (b"".join(export(folder.evidence, each, in_german)) for each in ("html", "csv"))
    assert b"Team Rot" in report
    assert b"Team Red" not in report
    assert b"Team Red" in log
    assert (
        lesson_scores(folder.evidence, "BCDFG", "de").games[0].seats[0].pupils[0].name
        == "Team Blau"
    )


def test_marked_teams_are_not_said_to_have_given_a_number_or_no_answer(tmp_path):
    group = FrontClass(SUMS, teams=2, camera=False)
    prompt = group.prompt
    reveal(group)
    group.act_for(1, MarkTeam(right=True))
    for _ in range(3):  # On to the second problem, which is never marked.
        group.control("skip")
    folder = log_in(tmp_path, group.log)
    (red,), (blue,) = why(folder, 1), why(folder, 2)
    assert "the teacher did not mark this team right" in red
    assert "the teacher marked this team right" in blue
    report = report_of(folder)
    assert f"Not marked right {prompt} 1 of 2 Red" in report
    assert "0 of 2" not in report
    assert "Arithmetic facts missed" not in report
