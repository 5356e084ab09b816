import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

export type Query = Record<string, string | number | boolean | null | undefined>;

const inAddress = () => Object.fromEntries(new URLSearchParams(location.search));

/** Where on the desk we are: `room`, then `round`, then `seat` or `team`. */
export const place = signal<Partial<Record<string, string>>>(inAddress());
addEventListener("popstate", () => (place.value = inAddress()));

export function queryOf(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  return `?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`;
}

export function go(to: Query): void {
  history.pushState(null, "", queryOf(to));
  place.value = inAddress();
}

interface Props {
  to: Query;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

export function Link({ to, label, children, ...rest }: Props) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
    scrollTo(0, 0);
  }
  return (
    <a href={queryOf(to)} aria-label={label} onClick={follow} {...rest}>
      {children}
    </a>
  );
}
