from server.limits import SCREENS_AND_TEACHERS_IN_ROOM
from server.rooms.receipts import Receipts


def test_screens_that_come_and_go_are_forgotten_and_never_crowd_out_a_pupil():
    receipts = Receipts()
    for page, seat in (("pupil", 1), ("screen", None)):
        receipts.of(page, seat).note_one()
        assert receipts.of(page, seat).count == 1
    for number in range(SCREENS_AND_TEACHERS_IN_ROOM):
        receipts.of(f"screen {number}", None)
    assert (receipts.of("pupil", 1).count, receipts.of("screen", None).count) == (1, None)
