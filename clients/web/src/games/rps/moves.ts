import { t } from "./text";

export const MOVES = ["rock", "paper", "scissors"] as const;
export type Move = (typeof MOVES)[number];

export const SIGNS: Record<Move, string> = { rock: "✊", paper: "✋", scissors: "✌️" };

export function withSign(move: Move): string {
  return `${SIGNS[move]} ${t(`rps.${move}`)}`;
}
