"""The facts of a throw that go into exports, in the order of their columns."""

from game_rules.throws.classic import FEATURE_NAMES

FACTS = (
    "move",
    "scored_move",
    "confirmed",
    "no_move",
    "against",
    "side_move",
    "opponent",
    "asked",
    "predictor",
    "predicted",
    "predicted_by",
    "confidence",
    "commonest_move",
    "no_prediction",
    "moved_fingers",
    "requested_lead_ms",
    "lead_ms",
    "landmarks",
    *FEATURE_NAMES,
)
