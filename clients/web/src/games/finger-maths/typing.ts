import { useEffect, useRef, useState } from "preact/hooks";
import { room } from "../../net/roomConnection";
import { useKeys } from "../../ui/keys";

const TEN_KEY = "t";
/** Long enough for a child to find the 0 at the far end of the row. */
const SECOND_DIGIT_MS = 1500;
/** An answer that is sent this long before the time is up still arrives. */
const SENDING_MS = 500;

export interface Offer {
  /** Those that can be picked now. */
  numbers: number[];
  /** When they stop being offered, on the round's clock. */
  endsMs: number | null;
  onPick: (number: number) => void;
}

/** Picks numbers from the keyboard. Where ten is on offer, a 1 waits for a 0 or another key. */
export function useTyping(offer: Offer) {
  const latest = useRef(offer);
  latest.current = offer;
  const [holdingOne, setHoldingOne] = useState(false);
  const oneTypedMs = useRef(-SECOND_DIGIT_MS);
  const timer = useRef(0);

  const dropOne = () => {
    clearTimeout(timer.current);
    timer.current = 0;
    setHoldingOne(false);
  };
  const pick = (number: number) => {
    dropOne();
    if (latest.current.numbers.includes(number)) latest.current.onPick(number);
  };
  const holdOne = () => {
    const leftMs = offer.endsMs === null ? Infinity : offer.endsMs - room.roundMs() - SENDING_MS;
    timer.current = window.setTimeout(() => pick(1), Math.min(SECOND_DIGIT_MS, leftMs));
    setHoldingOne(true);
  };
  useEffect(() => dropOne, [offer.numbers.length === 0]);

  useKeys((key) => {
    if (key === "shift") return; // Some keyboards need it for every digit.
    const followsOne = performance.now() - oneTypedMs.current < SECOND_DIGIT_MS;
    oneTypedMs.current = key === "1" ? performance.now() : -SECOND_DIGIT_MS;
    if (key === "backspace" || key === "escape") return dropOne();
    if (key === TEN_KEY || (key === "0" && followsOne)) return pick(10);
    if (timer.current) pick(1);
    if (key === "1" && offer.numbers.includes(10)) holdOne();
    else if (/^\d$/.test(key)) pick(Number(key));
  });
  return { holdingOne, pick };
}
