// A tab resumes its own seat unasked. Another tab is only offered it, since devices get shared.

export interface SavedSeat {
  room: string;
  token: string;
  name: string;
}

const KEY = "seat";

function read(storage: Storage): SavedSeat | null {
  return JSON.parse(storage.getItem(KEY) ?? "null");
}

export const seatOfThisTab = () => read(sessionStorage);
export const seatOfThisDevice = () => read(localStorage);

export function saveSeat(seat: SavedSeat): void {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(seat));
}

export function forgetSeat(token: string): void {
  for (const storage of [sessionStorage, localStorage]) {
    if (read(storage)?.token === token) storage.removeItem(KEY);
  }
}
