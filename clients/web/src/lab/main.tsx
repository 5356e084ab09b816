import { signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { keepTitle } from "../language";
import type { LabKit } from "../protocol";
import { Button } from "../ui/Button";
import { LanguagePicker } from "../ui/LanguagePicker";
import { Logo, Notice, showPage } from "../ui/Page";
import { hasPass, useWorking } from "./api";
import { Calculator } from "./Calculator";
import { Detective } from "./Detective";
import { LiveHand } from "./LiveHand";
import { Network } from "./Network";
import type { PanelName } from "./Pieces";
import { Step } from "./Step";
import { t } from "./text";
import "./lab.css";
import "./panels.css";

// In the order of the lesson plan.
const PANELS: Record<PanelName, FunctionComponent<{ kit: LabKit }>> = {
  hand: LiveHand,
  filters: Detective,
  shapes: Calculator,
  step: Step,
  network: Network,
};

const open = signal<PanelName>("filters");

function Lab() {
  const { answer: kit, problem } = useWorking<LabKit>("kit");
  if (!kit) return <Notice title={problem || t("opening")} />;
  const Shown = PANELS[open.value];
  return (
    <div class="lab stack">
      <header class="row">
        <Logo />
        <nav class="row" aria-label={t("lab.title")}>
          {(Object.keys(PANELS) as PanelName[]).map((name) => (
            <Button
              key={name}
              primary={name === open.value}
              pressed={name === open.value}
              onClick={() => (open.value = name)}
            >
              {t(`${name}.tab`)}
            </Button>
          ))}
          <LanguagePicker />
        </nav>
      </header>
      <Shown kit={kit} />
    </div>
  );
}

keepTitle(() => t("lab.title"));
showPage(() => (hasPass ? <Lab /> : <Notice title={t("needs_link")} />));
