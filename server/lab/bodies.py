"""The JSON bodies of these routes, from which the page's types are generated."""

from game_rules.model import Model

BODIES: tuple[type[Model], ...] = ()
