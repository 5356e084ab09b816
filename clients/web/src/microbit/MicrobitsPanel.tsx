import { useState } from "preact/hooks";
import { room } from "../net/roomConnection";
import type { Microbits } from "../protocol";
import { download, useAnswer } from "../teacher/api";
import type { PanelProps } from "../teacher/panel";
import { counted, t } from "../text";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Choice } from "../ui/Fields";
import { SingleTaps } from "../ui/singleTap";
import { choosePort, hasCable, plugged } from "./cable";
import { Claimed, Unclaimed } from "./MicrobitRows";

const REFRESH_MS = 700;

export function MicrobitsPanel({ view, onClose }: PanelProps) {
  const [found] = useAnswer<Microbits>(`rooms/${room.code}/boards`, REFRESH_MS);
  const [retrain, setRetrain] = useState(false);
  const [latest, setLatest] = useState<string | null>(null);
  // The panel is on the wall, so it shows no more of a name than the class sees elsewhere.
  const firstNames = new Map(Object.entries(found?.first_names ?? {}));
  const shown = (name: string) => firstNames.get(name) ?? name;
  const microbits = found?.boards ?? [];
  const unclaimed = microbits.filter(({ seat }) => seat === null);
  unclaimed.sort((a, b) => Number(a.pattern) - Number(b.pattern));
  const claimed = view.notes.flatMap(({ seat, shown_names: names }) =>
    microbits.filter((microbit) => microbit.seat === seat).map((microbit) => ({ microbit, names })),
  );
  const without = view.notes.filter(
    ({ seat }) => !microbits.some((microbit) => microbit.seat === seat),
  );
  const names = [
    ...(found ? (view.class_list?.absent ?? []) : []).map(shown),
    ...without.map((seat) => seat.shown_names[0]),
  ];

  return (
    <Dialog title={t("microbit.title")} wide onClose={onClose}>
      <p>{t("microbit.flash")}</p>
      <details>
        <summary>{t("microbit.playing")}</summary>
        <p>{t("microbit.how")}</p>
        <p>{t("microbit.training_steps")}</p>
      </details>
      <div class="row">
        {(["hub", "controller"] as const).map((kind) => (
          <Button
            key={kind}
            icon="download"
            onClick={() => download(`firmware/${kind}.hex`, `${kind}.hex`)}
          >
            {t(`microbit.${kind}`)}
          </Button>
        ))}
        {hasCable && !plugged.value && !found?.hubs && (
          <Button onClick={choosePort}>{t("microbit.hub_here")}</Button>
        )}
        <strong role="status">{t(found?.hubs ? "microbit.hub.found" : "microbit.hub.none")}</strong>
      </div>
      {found?.troubles.map(({ name, trouble }) => (
        <p key={name} class="problem">
          {t(`microbit.trouble.${trouble}`, { name })}
        </p>
      ))}

      <Choice
        label={counted("microbit.unclaimed", unclaimed.length)}
        value={retrain}
        options={[
          [false, t("microbit.keep")],
          [true, t("microbit.retrain")],
        ]}
        onChange={setRetrain}
      />
      <datalist id="microbit-names">
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {unclaimed.some(({ held_by }) => held_by.length) && <p>{t("microbit.from_other_room")}</p>}
      <SingleTaps>
        <ul class="class-list" tabIndex={-1}>
          {unclaimed.map((microbit) => (
            <Unclaimed
              key={microbit.pattern}
              microbit={microbit}
              retrain={retrain}
              shown={shown}
              isLatest={microbit.pattern === latest}
              onClaim={() => setLatest(microbit.pattern)}
            />
          ))}
        </ul>
        {claimed.length > 0 && <h3>{counted("microbit.claimed", claimed.length)}</h3>}
        <ul class="class-list" tabIndex={-1}>
          {claimed.map(({ microbit, names }) => (
            <Claimed key={microbit.seat} microbit={microbit} names={names} />
          ))}
        </ul>
      </SingleTaps>
    </Dialog>
  );
}
