import { CameraBox } from "../camera/CameraBox";
import { camera } from "../camera/camera";
import type { LabKit } from "../protocol";
import { measures, useCameraWhileShown } from "./hand";
import { Bar, Panel, Part } from "./Pieces";
import { figure, type LabKey, percent, t } from "./text";

const FINGERS = [0, 1, 2, 3];
const WIDEST_PINCH = 2;

export function Camera() {
  useCameraWhileShown();
  if (!isSecureContext) return <p class="note">{t("hand.insecure")}</p>;
  return <CameraBox onStart={() => camera.start()} />;
}

export function LiveHand({ kit }: { kit: LabKit }) {
  const hand = measures.value;
  const { pinch_below, open_from, curled_below, dwell_ms } = kit.thresholds;
  const unseen = hand ? undefined : "–";
  return (
    <Panel name="hand">
      <div class="halves">
        <Camera />
        <div class="stack">
          <Part title="hand.pinch">
            <Bar
              label={t("hand.ratio")}
              value={hand?.pinch_ratio ?? 0}
              most={WIDEST_PINCH}
              marks={[pinch_below]}
              text={unseen}
              strong={hand?.is_pinch}
            />
            <Bar
              label={t("hand.network")}
              value={hand?.pinch_chance ?? 0}
              text={unseen ?? percent(hand?.pinch_chance ?? 0)}
              strong={hand?.grip === "painting"}
            />
            <p class="quiet">{t("hand.pinch_help", { below: figure(pinch_below) })}</p>
          </Part>
          <Part title="hand.dwell">
            <Bar
              label={t("hand.open_for")}
              value={hand?.dwell_ms ?? 0}
              most={2 * dwell_ms}
              marks={[dwell_ms]}
              text={
                unseen ?? t("hand.seconds", { count: figure((hand?.dwell_ms ?? 0) / 1000, 2, 2) })
              }
              strong={hand?.grip === "erasing"}
            />
            <p class="quiet">{t("hand.dwell_help", { seconds: figure(dwell_ms / 1000) })}</p>
          </Part>
          <Part title="hand.straightness">
            {FINGERS.map((finger) => (
              <Bar
                key={finger}
                label={t(`hand.finger_${finger}` as LabKey)}
                value={hand?.straightness[finger] ?? 0}
                marks={[curled_below, open_from]}
                text={unseen}
              />
            ))}
            <p class="quiet">
              {t("hand.straightness_help", {
                curled: figure(curled_below),
                open: figure(open_from),
              })}
            </p>
          </Part>
          <p class="result">
            {t("hand.verdict", {
              grip: unseen ?? t(`grip.${hand?.grip ?? "lifted"}`),
              move: hand?.move ? t(`move.${hand.move}`) : "–",
            })}
          </p>
        </div>
      </div>
    </Panel>
  );
}
