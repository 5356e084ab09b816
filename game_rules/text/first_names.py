"""What the class is shown of the names on its list."""

from collections import defaultdict
from collections.abc import Mapping

from game_rules.text.names import name_key


def first_names[Key](full_names: Mapping[Key, str]) -> dict[Key, str]:
    """Each pupil's first name, with as little of the rest as tells namesakes apart."""
    namesakes: defaultdict[str, dict[Key, list[str]]] = defaultdict(dict)
    for pupil, name in full_names.items():
        forms = _ever_longer(name)
        namesakes[name_key(forms[0])][pupil] = forms
    return {pupil: name for group in namesakes.values() for pupil, name in _apart(group).items()}


def _ever_longer(name: str) -> list[str]:
    """For Sam Ann Lee: "Sam", "Sam L.", "Sam Le.", "Sam Lee" and "Sam Ann Lee"."""
    first, *others = name.split()
    last = others[-1] if others else ""
    cut_short = (f"{first} {last[:length]}." for length in range(1, len(last)))
    return [first, *cut_short, f"{first} {last}".strip(), name]


def _apart[Key](group: Mapping[Key, list[str]]) -> dict[Key, str]:
    users: defaultdict[str, set[Key]] = defaultdict(set)
    for pupil, forms in group.items():
        for form in forms:
            users[name_key(form)].add(pupil)
    return {
        pupil: next((form for form in forms if len(users[name_key(form)]) == 1), forms[-1])
        for pupil, forms in group.items()
    }
