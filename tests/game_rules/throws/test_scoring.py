from game_rules.throws.scoring import Score, commonest

SCORE = Score.of(
    [("rock", "rock"), ("rock", "paper"), ("rock", None), ("paper", "paper"), ("scissors", "paper")]
)


def test_no_prediction_lowers_coverage_but_not_accuracy():
    assert (SCORE.coverage, SCORE.accuracy, SCORE.named) == ((4, 5), (2, 4), (2, 5))
    assert SCORE.accuracy.value == 0.5


def test_truth_is_in_rows():
    assert SCORE.confusion == [[1, 1, 0], [0, 1, 0], [0, 1, 0]]


def test_the_baseline_faces_the_same_attempts_as_the_predictions():
    assert SCORE.always("rock") == (2, 4)


def test_a_share_of_nothing_is_not_available():
    unpredicted = Score.of([("rock", None)])
    assert unpredicted.coverage.value == 0
    assert unpredicted.accuracy.value is None
    assert SCORE.always(commonest([])).value is None


def test_the_commonest_move_breaks_ties_in_the_usual_order():
    assert commonest(["scissors", "rock", "scissors"]) == "scissors"
    assert commonest(["scissors", "paper"]) == "paper"
