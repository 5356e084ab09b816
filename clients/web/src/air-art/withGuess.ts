import constants from "../constants.json";
import type { GuessHeard, GuessView, Update } from "../protocol";

type View = Update["view"] | null;

export function withGuess(view: View, { guess, raw_guess }: GuessHeard): View {
  if (view?.stage?.kind !== "air-art") return view;
  const { guessing } = view.stage;
  const add = (list: GuessView[], one: GuessView | null, most: number) =>
    one ? [...list, one].slice(-most) : list;
  const guesses = add(guessing.guesses, guess, constants.guessesShown);
  const raw_guesses = add(guessing.raw_guesses, raw_guess, constants.guessesShownToTeacher);
  return { ...view, stage: { ...view.stage, guessing: { ...guessing, guesses, raw_guesses } } };
}
