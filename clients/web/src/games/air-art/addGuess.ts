import constants from "../../constants.json";
import { room } from "../../net/roomConnection";
import type { GuessHeard, GuessView } from "../../protocol";

export function addGuess({ guess, raw_guess }: GuessHeard): void {
  const view = room.view.peek();
  if (view?.stage?.kind !== "air-art") return;
  const { guessing } = view.stage;
  const add = (list: GuessView[], one: GuessView | null) => (one ? [...list, one] : list);
  const guesses = add(guessing.guesses, guess).slice(-constants.guessesShown);
  // An old guess that pupils may still be reading stays, so that it can be taken down.
  const raw_guesses = add(guessing.raw_guesses, raw_guess).filter(
    ({ public_text }, place, all) =>
      public_text || place >= all.length - constants.guessesShownToTeacher,
  );
  const stage = { ...view.stage, guessing: { ...guessing, guesses, raw_guesses } };
  room.view.value = { ...view, stage };
}
