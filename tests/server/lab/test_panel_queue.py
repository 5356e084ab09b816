import asyncio
import time
from itertools import pairwise

from game_rules.errors import UserError
from server.lab import limits
from server.lab.panel_queue import PanelQueue
from server.lab.visitors import Visitor

PUPIL, TEACHER = Visitor("ROOM", 1), Visitor("ROOM", None)


async def test_a_burst_of_questions_leaves_most_of_the_time_to_the_games():
    def work():
        began_s = time.perf_counter()
        time.sleep(0.01)
        return began_s

    queue = PanelQueue()
    starts_s = await asyncio.gather(*(queue.take(PUPIL, work) for _ in range(3)))
    assert all(later - earlier > 0.02 for earlier, later in pairwise(starts_s))


async def test_a_full_queue_refuses_pupils_but_not_the_teacher_and_then_empties():
    queue, visitors = PanelQueue(), [PUPIL] * (limits.WAITING_QUESTIONS + 1) + [TEACHER]
    asked = (queue.take(visitor, lambda: "answer") for visitor in visitors)
    *_, last, refused, teachers = await asyncio.gather(*asked, return_exceptions=True)
    assert isinstance(refused, UserError)
    assert last == teachers == await queue.take(PUPIL, lambda: "answer") == "answer"
