import { BONES } from "../../camera/bones";
import { listOf } from "../../locale";
import type { Insight as Seen } from "../../protocol";
import { type TextKey, t } from "./text";

/** What the machine saw, beside what the hand became. */
export function Insight({ insight }: { insight: Seen }) {
  const { frozen_hand, final_hand, frozen_ms } = insight;
  const saw = frozen_ms === null ? t("rps.saw_none") : t("rps.saw", { ms: frozen_ms });
  return (
    <>
      {final_hand.length > 0 && (
        <div class="hands">
          <Skeleton points={frozen_hand} caption={saw} />
          <Skeleton points={final_hand} caption={t("rps.became")} />
        </div>
      )}
      <p>{thought(insight)}</p>
    </>
  );
}

function thought({ predicted, by, no_prediction, unseen, moved }: Seen): string {
  if (predicted && by) {
    const guess = t(`rps.guessed.${by}`, { move: t(`move.${predicted}`) });
    return unseen ? `${t(`rps.why.${unseen}`)} ${guess}` : guess;
  }
  const fingers = listOf(moved.map((finger) => t(`finger.${finger}` as TextKey)));
  const sentences = [
    no_prediction && t(`rps.why.${no_prediction}`),
    t("rps.random"),
    fingers && t("rps.moved", { fingers }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** `points` is x, y for each landmark. It is drawn as in a mirror, and fills its box. */
function Skeleton({ points, caption }: { points: number[]; caption: string }) {
  const xs = points.filter((_, place) => place % 2 === 0).map((x) => -x);
  const ys = points.filter((_, place) => place % 2 === 1);
  const middle = (values: number[]) => (Math.min(...values) + Math.max(...values)) / 2;
  const span = (values: number[]) => Math.max(...values) - Math.min(...values);
  const scale = 80 / (Math.max(span(xs), span(ys)) || 1);
  const joint = (index: number) =>
    `${((xs[index] ?? 0) - middle(xs)) * scale} ${((ys[index] ?? 0) - middle(ys)) * scale}`;
  return (
    <figure class="skeleton">
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        {points.length ? (
          <path d={BONES.map((bone) => `M${bone.map(joint).join("L")}`).join("")} />
        ) : (
          <text y="14">?</text>
        )}
      </svg>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
