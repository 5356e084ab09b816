import { bankName, t } from "../text";
import { Button } from "../ui/Button";
import { useAnswer } from "./api";

/** The numbered list in which an artist with no screen looks up the prompt. */
export function PromptList({ bank }: { bank: string }) {
  const [prompts] = useAnswer<string[]>(`banks/${encodeURIComponent(bank)}`);
  return (
    <main class="prompt-list">
      <header>
        <h1>{t("banks.printed", { bank: bankName(bank) })}</h1>
        <Button primary onClick={() => print()}>
          {t("print")}
        </Button>
      </header>
      <ol>
        {prompts?.map((prompt) => (
          <li key={prompt}>
            <bdi>{prompt}</bdi>
          </li>
        ))}
      </ol>
    </main>
  );
}
