from game_rules.games.finger_maths.actions import Enter, PickOperation
from game_rules.protocol.commands import Use
from game_rules.protocol.game_types import Practise
from tests.support.maths import MathsClass


def test_the_calculator_captures_two_numbers_and_starts_again():
    group = MathsClass(0)
    group.join("Sam")
    group.send(1, Use(tool=Practise(on=True, activity="calculator")))
    for count, ms in ((3, 2000), (8, 750)):
        group.hold(count, ms)
    assert (group.view(1).stage.numbers, group.view(1).stage.result) == ([3, 8], 11)
    group.send(1, Use(tool=PickOperation(operation="subtract")))
    assert (group.view(1).stage.numbers, group.view(1).stage.result) == ([3, 8], None)
    for number in (8, 3):
        group.send(1, Use(tool=Enter(number=number)))
    assert group.view(1).stage.result == 5
    group.send(1, Use(tool=Enter(number=0)))
    assert (group.view(1).stage.numbers, group.view(1).stage.result) == ([0], None)
