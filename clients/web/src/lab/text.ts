import catalogue from "../../../text/lab.en.json";
import { translator } from "../text";

export type LabKey = keyof typeof catalogue;

export const { t } = translator(catalogue);

/** With a true minus sign, and never "−0". */
export function figure(value: number, decimals = 2, fewest = 0): string {
  const options = { maximumFractionDigits: decimals, minimumFractionDigits: fewest };
  const digits = Math.abs(value).toLocaleString(document.documentElement.lang, options);
  return value < 0 && /[1-9]/.test(digits) ? `−${digits}` : digits;
}

export function percent(share: number): string {
  return share.toLocaleString(document.documentElement.lang, { style: "percent" });
}

export const symbolName = (symbol: number) => t(`symbol.${symbol}` as LabKey);
