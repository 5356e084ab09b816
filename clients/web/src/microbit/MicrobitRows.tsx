import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import constants from "../constants.json";
import { room } from "../net/roomConnection";
import type { MicrobitState, PairMicrobit } from "../protocol";
import { joinNames, t } from "../text";
import { Button } from "../ui/Button";
import { submitting } from "../ui/Fields";
import { Pattern } from "./Pattern";

const WEAK_BELOW_DBM = -80;

interface UnclaimedProps {
  microbit: MicrobitState;
  retrain: boolean;
  /** What the class sees of a whole name. */
  shown: (name: string) => string;
  /** Whether the server's last refusal was an answer to this row. */
  isLatest: boolean;
  onClaim: () => void;
}

export function Unclaimed({ microbit, retrain, shown, isLatest, onClaim }: UnclaimedProps) {
  const pattern = microbit.pattern ?? "";
  const [typed, setTyped] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const claim = (name: string, meaning: PairMicrobit["meaning"]) => {
    field.current?.focus(); // The question's buttons are about to go.
    room.refusal.value = null;
    onClaim();
    room.send({ type: "pair_board", pattern, retrain, name, meaning });
  };
  const ask = submitting((read) => {
    setTyped(read("name"));
    claim(read("name"), null);
  });
  const refusal = isLatest ? room.refusal.value : null;
  return (
    <Row>
      <Pattern pattern={pattern} />
      <strong>{pattern}</strong>
      <span class="quiet">
        {describe(microbit)}
        {microbit.held_by.length > 0 &&
          ` · ${t("microbit.held_by", { names: joinNames(microbit.held_by) })}`}
      </span>
      <form class="names" onSubmit={ask}>
        <input
          ref={field}
          name="name"
          list="microbit-names"
          aria-label={t("microbit.whose", { pattern })}
          placeholder={t("microbit.name")}
          maxLength={constants.nameLength}
          autoComplete="off"
        />
        <Button primary>{t("microbit.claim")}</Button>
      </form>
      {refusal?.code === "name_shared" && (
        <div class="row which-pupil" role="alert">
          <strong>{t("microbit.which")}</strong>
          {refusal.names.map((name) => (
            <Button key={name} onClick={() => claim(name, "known")}>
              {t("microbit.which.known", { name: shown(name) })}
            </Button>
          ))}
          <Button onClick={() => claim(typed, "newcomer")}>
            {t("microbit.which.newcomer", { name: typed })}
          </Button>
        </div>
      )}
    </Row>
  );
}

export function Claimed({ microbit, names }: { microbit: MicrobitState; names: string[] }) {
  return (
    <Row>
      <bdi class="names">{joinNames(names)}</bdi>
      <span class="quiet">{describe(microbit)}</span>
      <Button
        label={t("microbit.release.whose", { names: joinNames(names) })}
        onClick={() => room.send({ type: "unpair_board", seat: microbit.seat })}
      >
        {t("microbit.release")}
      </Button>
    </Row>
  );
}

/** When it goes, it hands the focus to a neighbour, or else to its list. */
function Row({ children }: { children: ComponentChildren }) {
  const item = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const row = item.current;
    return () => {
      if (!row?.contains(document.activeElement)) return;
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      (neighbour?.querySelector<HTMLElement>("input, button") ?? row.parentElement)?.focus();
    };
  }, []);
  return <li ref={item}>{children}</li>;
}

function describe({ presence, learning, signal_dbm }: MicrobitState): string {
  if (presence === "away") return t("microbit.away");
  const strength = signal_dbm === null ? "cable" : signal_dbm < WEAK_BELOW_DBM ? "weak" : "good";
  const signal = t(`microbit.signal.${strength}`, { dbm: signal_dbm ?? "" });
  return `${t(`microbit.${learning ?? "untrained"}`)} · ${signal}`;
}
