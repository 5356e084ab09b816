import { signal } from "@preact/signals";
import type { FilterWorking, LabKit } from "../protocol";
import { Button } from "../ui/Button";
import { Choice, Switch } from "../ui/Fields";
import { useWorking } from "./api";
import {
  CellFigure,
  Cells,
  type Grid,
  Numbers,
  Pixels,
  type Place,
  placeName,
  tint,
  withCell,
} from "./Grids";
import { NumberField, Panel, Part } from "./Pieces";
import { figure, type LabKey, t } from "./text";

const SEVEN = "00000000 01111110 01111110 00000110 00001100 00011000 00011000 00000000";

const picture = signal<Grid>(SEVEN.split(" ").map((row) => [...row].map(Number)));
const chosenKernel = signal<Grid | null>(null);
/** Each gives new fields, free of whatever was mistyped in the last. */
const presetsChosen = signal(0);
const relu = signal(true);
const picked = signal<Place>([3, 2]);

export function Detective({ kit }: { kit: LabKit }) {
  const kernel = chosenKernel.value ?? kit.kernels.upright ?? [];
  const question = { picture: picture.value, kernel, relu: relu.value };
  const { answer, problem } = useWorking<FilterWorking>("filters", question);
  const [top, left] = picked.value;

  return (
    <Panel name="filters" problem={problem}>
      <div class="parts">
        <Part title="filters.kernel">
          <Cells key={presetsChosen.value} label={t("filters.kernel")} values={kernel}>
            {(value, place) => (
              <NumberField
                label={placeName(place)}
                value={value}
                range={[-99, 99]}
                decimals={2}
                onChange={(weight) => (chosenKernel.value = withCell(kernel, place, weight))}
              />
            )}
          </Cells>
          <Choice
            label={t("filters.presets")}
            value={kernel}
            options={Object.entries(kit.kernels).map(([name, preset]) => [
              preset,
              t(`kernel.${name}` as LabKey),
            ])}
            onChange={(preset) => {
              chosenKernel.value = preset;
              presetsChosen.value++;
            }}
          />
        </Part>
        <Part title="filters.draw">
          <Pixels
            label={t("filters.draw")}
            values={picture.value}
            isMarked={([y, x]) => y >= top && y < top + 3 && x >= left && x < left + 3}
            onChange={(change) => (picture.value = change(picture.value))}
          />
          <Button
            icon="bin"
            onClick={() => (picture.value = picture.value.map((row) => row.map(() => 0)))}
          >
            {t("clear")}
          </Button>
        </Part>
        {answer && <Responses working={answer} />}
      </div>
    </Panel>
  );
}

function Responses({ working }: { working: FilterWorking }) {
  const { responses, products, activated, pooled } = working;
  const [top, left] = picked.value;
  return (
    <>
      <Part title="filters.responses">
        <Cells label={t("filters.responses")} values={responses}>
          {(value, place) => (
            <button
              type="button"
              style={tint(value, responses)}
              aria-label={`${placeName(place)}: ${figure(value)}`}
              aria-pressed={place[0] === top && place[1] === left}
              onClick={() => (picked.value = place)}
            >
              <CellFigure value={value} />
            </button>
          )}
        </Cells>
        <p class="quiet">{t("filters.pick")}</p>
      </Part>
      <Part title="filters.products">
        <Numbers label={t("filters.products")} values={products[top]?.[left] ?? []} />
        <p role="status">{t("filters.sum", { sum: figure(responses[top]?.[left] ?? 0) })}</p>
      </Part>
      <Part title="filters.relu">
        <Numbers label={t("filters.relu")} values={activated} />
        <Switch
          label={t("filters.use_relu")}
          on={relu.value}
          onChange={(on) => (relu.value = on)}
        />
      </Part>
      <Part title="filters.pool">
        <Numbers label={t("filters.pool")} values={pooled} />
        <p class="quiet">{t("filters.pool_help")}</p>
      </Part>
    </>
  );
}
