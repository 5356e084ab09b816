import catalogue from "../../../text/lab.en.json";
import { number, percent } from "../locale";
import { translator } from "../text";

export { percent };

export type LabKey = keyof typeof catalogue;

export const { t } = translator(catalogue);

/** With a true minus sign, and never "−0". */
export function figure(value: number, decimals = 2, fewest = 0): string {
  const options = {
    useGrouping: true,
    maximumFractionDigits: decimals,
    minimumFractionDigits: fewest,
  };
  const digits = number(Math.abs(value), options);
  return value < 0 && /[1-9]/.test(digits) ? `−${digits}` : digits;
}

/** With enough digits that its logarithm comes out right to three places, however small it is. */
export function significant(value: number): string {
  return number(value, { maximumSignificantDigits: 6 });
}

/** Whole percentages that add up to 100: the largest remainders are the ones rounded up. */
export function percents(shares: number[]): string[] {
  const parts = shares.map((share) => ({
    whole: Math.floor(100 * share),
    rest: (100 * share) % 1,
  }));
  const missing = parts.reduce((left, { whole }) => left - whole, 100);
  const roundedUp = [...parts].sort((one, other) => other.rest - one.rest).slice(0, missing);
  return parts.map((part) => percent((part.whole + Number(roundedUp.includes(part))) / 100));
}

export const symbolName = (symbol: number) => t(`symbol.${symbol}` as LabKey);
