import { room } from "../../net/roomConnection";
import type { DoorView } from "../../protocol";
import { translator } from "../../text";
import { Button } from "../../ui/Button";
import type { GameParts } from "../gameParts";
import text from "./en.json";

const { t } = translator(text);

function Headline({ stage: { lucky } }: { stage: DoorView }) {
  return <h1>{lucky ? t("door.lucky", { door: lucky }) : t("door.pick")}</h1>;
}

function Doors({ stage }: { stage: DoorView }) {
  return (
    <div class="one-thing">
      <Headline stage={stage} />
      {[1, 2, 3].map((door) => (
        <Button
          key={door}
          pressed={door === stage.picked}
          onClick={() => room.act({ type: "pick_door", door, wish: "" })}
        >
          {t("door.number", { door })}
        </Button>
      ))}
    </div>
  );
}

export default {
  text,
  pupilStages: { "lucky-door": { Show: Doors } },
  wallStages: { "lucky-door": { Show: Headline } },
  setups: { "lucky-door": { icon: "🚪" } },
  replays: { "lucky-door": {} },
} satisfies GameParts;
