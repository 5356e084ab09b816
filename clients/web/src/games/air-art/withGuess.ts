import constants from "../../constants.json";
import type { GuessHeard, GuessView, Update } from "../../protocol";

type View = Update["view"] | null;

export function withGuess(view: View, { guess, raw_guess }: GuessHeard): View {
  if (view?.stage?.kind !== "air-art") return view;
  const { guessing } = view.stage;
  const add = (list: GuessView[], one: GuessView | null) => (one ? [...list, one] : list);
  const guesses = add(guessing.guesses, guess).slice(-constants.guessesShown);
  // An old guess that pupils may still be reading stays, so that it can be taken down.
  const raw_guesses = add(guessing.raw_guesses, raw_guess).filter(
    ({ public_text }, place, all) =>
      public_text || place >= all.length - constants.guessesShownToTeacher,
  );
  return { ...view, stage: { ...view.stage, guessing: { ...guessing, guesses, raw_guesses } } };
}
