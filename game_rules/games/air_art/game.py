"""Plans Air Art's turns: who draws, who guesses, and what."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any

from game_rules.game import Forecast, Front, Game, Plan, Situation
from game_rules.games.air_art.called_turn import CalledTurn
from game_rules.games.air_art.computer_umpire import ComputerUmpire
from game_rules.games.air_art.group import RESCORING_FACTS, rescored
from game_rules.games.air_art.hints import choose_hints
from game_rules.games.air_art.refusals import Reason
from game_rules.games.air_art.roles import cast
from game_rules.games.air_art.settings import (
    CHOICES,
    CHOOSING_MS,
    RACE_ABOVE_PUPILS,
    READY_MS,
    AirArtSettings,
    Mode,
    TurnSetup,
    Twist,
)
from game_rules.games.air_art.turn import Turn
from game_rules.games.air_art.typed_turn import TypedTurn
from game_rules.games.air_art.vocabulary import Vocabulary
from game_rules.model import TeamId
from game_rules.prompts import Bank, Prompt, next_prompt
from game_rules.refusal import Refusal
from game_rules.round import Entrant, Outcome, PastRound
from game_rules.text.judge import Judge, Judgement

_SURPRISES: tuple[Twist, ...] = ("mirror", "vanishing")
_WALK_UP_MS = 20_000
_LOOK_ALIKE_POOL = 12


class AirArt(Game[AirArtSettings]):
    rules_version = 3
    plays_at_front = True
    parts_taken_in_turn = ("artist",)

    def forecast(self, settings: AirArtSettings, situation: Situation) -> Forecast[AirArtSettings]:
        if situation.front:
            settings = _at_front(settings, situation.front)
        # A micro:bit cannot type, so its holder needs the multiple choice.
        choices = settings.multiple_choice or any(each.screenless for each in situation.entrants)
        language = settings.bank_language or situation.languages.of_teacher
        translation = f"{settings.bank}.{language}"
        bank = translation if translation in self.library.banks else settings.bank
        settings = settings.model_copy(
            update={"mode": _mode(settings, situation), "multiple_choice": choices, "bank": bank}
        )
        if bank not in self.library.banks:
            raise Refusal("no_such_bank")
        self._check_playable(settings, situation)
        if settings.mode == "race" and any(each.screenless for each in situation.entrants):
            raise Refusal(Reason.RACE_NEEDS_DEVICES)
        if settings.mode != "together" and not settings.one_camera:
            sizes = Counter(entrant.team for entrant in situation.entrants)
            if min(sizes.values()) < 2 and not settings.computer:
                raise Refusal(Reason.TEAM_TOO_SMALL, 2)
        rounds = settings.rounds
        if situation.front:
            rounds = situation.even_rounds(rounds, lanes=1)
        elif settings.mode == "turns":
            teams = len(_teams_in_play(settings, situation))
            rounds = math.ceil(rounds / teams) * teams
        round_ms = settings.turn_seconds * 1000 + Turn.results_ms
        round_ms += _WALK_UP_MS if settings.one_camera else READY_MS
        round_ms += CHOOSING_MS if settings.multiple_choice else 0
        return Forecast(settings, rounds, round_ms)

    def plan(self, settings: AirArtSettings, situation: Situation) -> Plan:
        self._check_playable(settings, situation)
        if not (bank := self.library.banks.get(settings.bank)):
            raise Refusal("no_such_bank")
        chance = situation.chance
        place = next_prompt(bank, [each.prompt for each in situation.rounds], chance)
        prompt = bank[place]
        teams = _teams_in_play(settings, situation)
        team = teams[situation.rounds_played % len(teams)]
        in_turns = settings.mode == "turns"
        variation = settings.variation
        entrants, hosts = cast(settings, situation, team)
        setup = TurnSetup(
            artist_has_screen=not settings.one_camera
            and not any(each.screenless for each in entrants if each.part == "artist"),
            settings=settings,
            prompt=prompt,
            prompt_number=place + 1,
            twist=chance.choice(_SURPRISES) if variation == "surprise" else variation,
            drawing_team=team if in_turns or settings.one_camera else None,
            calling_teams=([team] if in_turns else teams) if settings.one_camera else [],
            hint_order=choose_hints(prompt.text, chance) if settings.hints else [],
            choices=_choices(prompt, bank, chance) if settings.multiple_choice else [],
            guesser_version=self.library.guesser.version if settings.computer else None,
            hosts=hosts,
            late_call_ms=Turn.results_ms if settings.one_camera else 0,
            front=situation.front,
        )
        return Plan(prompt.text, entrants, setup)

    @staticmethod
    def open(entrants: Sequence[Entrant], setup: Mapping[str, Any]) -> Turn:
        turn = TurnSetup.model_validate(setup)
        return (CalledTurn if turn.settings.one_camera else TypedTurn)(entrants, turn)

    def umpire(
        self, live: Turn, situation: Situation, new_secret: Callable[[], str]
    ) -> ComputerUmpire | None:
        bank = self.library.banks[live.settings.bank]
        live.vocabulary = Vocabulary(
            bank, self.library.banks.values(), situation.languages.of_anyone
        )
        return (
            ComputerUmpire(live.unsolved_canvases, self.library.guesser, bank[0].judging.language)
            if live.computer_guesses
            else None
        )

    @staticmethod
    def rescore(past: PastRound) -> list[Outcome]:
        return rescored(past)

    def facts_needed(self, outcome: Outcome) -> Collection[str]:
        return RESCORING_FACTS

    def _check_playable(self, settings: AirArtSettings, situation: Situation) -> None:
        if situation.front:
            situation.check_anyone_here()
        if settings.one_camera and settings.mode == "race":
            raise Refusal(Reason.RACE_NEEDS_DEVICES)
        needed = 0 if settings.one_camera else 1 if settings.computer else 2
        if sum(seat.connected for seat in situation.entrants) < needed:
            raise Refusal(Reason.TOO_FEW_PLAYERS, 2) if needed == 2 else Refusal("nobody_here")


def _at_front(settings: AirArtSettings, front: Front) -> AirArtSettings:
    """Settings that were chosen for devices give way, so that they cannot stop the game."""
    return settings.model_copy(
        update={
            "one_camera": True,
            "mode": "turns" if settings.mode == "turns" else "together",
            "camera_only": settings.camera_only and front.camera,
        }
    )


def _mode(settings: AirArtSettings, situation: Situation) -> Mode:
    if settings.mode:
        return settings.mode
    pupils = sum(entrant.people for entrant in situation.entrants)
    on_the_wall = settings.one_camera or any(entrant.screenless for entrant in situation.entrants)
    return "race" if pupils > RACE_ABOVE_PUPILS and not on_the_wall else "together"


def _teams_in_play(settings: AirArtSettings, situation: Situation) -> list[TeamId]:
    if settings.one_camera and not situation.front:
        return list(range(situation.teams))
    return sorted({entrant.team for entrant in situation.entrants})


def _choices(prompt: Prompt, bank: Bank, chance: Random) -> list[str]:
    """The prompt among others of about its length, which the blanks have already given away."""
    judge = Judge(prompt)
    others = [other.text for other in bank if other is not prompt]
    chance.shuffle(others)
    others.sort(key=lambda text: abs(len(text) - len(prompt.text)))
    pool = [
        text for text in others[:_LOOK_ALIKE_POOL] if judge.verdict(text) is not Judgement.RIGHT
    ]
    choices = [prompt.text, *chance.sample(pool, min(CHOICES - 1, len(pool)))]
    chance.shuffle(choices)
    return choices
