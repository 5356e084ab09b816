from server.rooms.right_of_way import MOST_WAIT_MS, RightOfWay


def test_planning_waits_for_a_near_deadline_but_not_for_long():
    way = RightOfWay()
    way.expect("next door", 1_005)
    assert not way.must_wait(900, 900)
    assert way.must_wait(1_000, 1_000)
    assert not way.must_wait(1_000 - MOST_WAIT_MS, 1_000)
    way.expect("next door", None)
    assert not way.must_wait(1_000, 1_000)
