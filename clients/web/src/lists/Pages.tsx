import { Button } from "../ui/Button";
import { t } from "./text";

export const ROWS_ON_PAGE = 50;

/** The rows on a page, or on the last if there are not so many. */
export function pageOf<Each>(rows: Each[], wanted: number) {
  const lastPage = Math.max(0, Math.ceil(rows.length / ROWS_ON_PAGE) - 1);
  const page = Math.min(wanted, lastPage);
  const start = page * ROWS_ON_PAGE;
  return { page, lastPage, start, shown: rows.slice(start, start + ROWS_ON_PAGE) };
}

interface Props {
  page: number;
  lastPage: number;
  /** The numbers of the rows that are shown. */
  first: number;
  last: number;
  onTurn: (page: number) => void;
}

export function Pages({ page, lastPage, first, last, onTurn }: Props) {
  if (lastPage === 0) return null;
  return (
    <div class="row pages">
      <Button disabled={page === 0} onClick={() => onTurn(page - 1)}>
        {t("rows.earlier")}
      </Button>
      {t("rows.shown", { first, last })}
      <Button disabled={page === lastPage} onClick={() => onTurn(page + 1)}>
        {t("rows.later")}
      </Button>
    </div>
  );
}
