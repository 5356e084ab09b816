import type { RunEpoch } from "../protocol";
import { figure, percent, t } from "./text";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 292, 10, 130];
const PARTS = ["training", "validation"] as const;

interface Props {
  measure: "loss" | "accuracy";
  epochs: RunEpoch[];
  lastEpoch: number;
  shown: number;
}

export function Curves({ measure, epochs, lastEpoch, shown }: Props) {
  const lines = PARTS.map((part) => epochs.map(({ marks }) => marks[part]?.[measure] ?? 0));
  const most = Math.max(1, ...lines.flat());
  const write = measure === "loss" ? (value: number) => figure(value, 2, 2) : percent;
  const x = (epoch: number) => LEFT + ((RIGHT - LEFT) * epoch) / lastEpoch;
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * value) / most;

  return (
    <>
      <svg class="curves" viewBox="0 0 300 150" aria-hidden="true">
        <path class="axes" d={`M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}`} />
        <path class="shown" d={`M${x(shown)} ${TOP}V${BOTTOM}`} />
        {[0, most].map((value) => (
          <text key={value} x={LEFT - 5} y={y(value) + 4} text-anchor="end">
            {write(value)}
          </text>
        ))}
        {[0, lastEpoch / 2, lastEpoch].map((epoch) => (
          <text key={epoch} x={x(epoch)} y={BOTTOM + 16} text-anchor="middle">
            {epoch}
          </text>
        ))}
        {PARTS.map((part, index) => (
          <polyline
            key={part}
            class={part}
            points={lines[index]?.map((value, epoch) => [x(epoch), y(value)]).join(" ")}
          />
        ))}
      </svg>
      <ul class="key">
        {PARTS.map((part, index) => (
          <li key={part} class={part}>
            {t(`curve.${part}`)} <b>{write(lines[index]?.[shown] ?? 0)}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
