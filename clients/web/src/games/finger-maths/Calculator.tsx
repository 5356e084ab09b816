import { room } from "../../net/roomConnection";
import type { CalculatorView } from "../../protocol";
import { Button } from "../../ui/Button";
import { CountingCamera, Keypad } from "./Fingers";
import { t } from "./text";

const SIGNS = { add: "+", subtract: "−" } as const;
const STEPS = ["first", "second", "too_large", "again"] as const;

export function Calculator({ stage: calculator }: { stage: CalculatorView }) {
  const { numbers, operation, result, usable } = calculator;
  const slot = (number: number | null | undefined, place: number) => (
    <span class={place === numbers.length ? "unknown" : "slot"}>{number ?? "?"}</span>
  );
  return (
    <div class="play-area counting">
      <div class="play-main">
        <section class="problem-card card">
          <h1 class="terms" aria-live="polite">
            {slot(numbers[0], 0)}
            <span>{SIGNS[operation]}</span>
            {slot(numbers[1], 1)}
            <span>=</span>
            {slot(result, 2)}
          </h1>
          <p>{t(`calculator.${STEPS[numbers.length + Number(result !== null)] ?? "first"}`)}</p>
        </section>
        {usable && (
          <div class="row">
            {(["add", "subtract"] as const).map((each) => (
              <Button
                key={each}
                pressed={each === operation}
                onClick={() => room.use({ type: "pick_operation", operation: each })}
              >
                {SIGNS[each]} {t(`maths.kind.${each}`)}
              </Button>
            ))}
            <Button onClick={() => room.practise(null)}>{t("calculator.done")}</Button>
          </div>
        )}
      </div>
      {usable && (
        <div class="play-side">
          <Keypad open onPick={(number) => room.use({ type: "enter", number })} />
          <CountingCamera open />
        </div>
      )}
    </div>
  );
}
