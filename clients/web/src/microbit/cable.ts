// A micro:bit plugged into this device. Lines pass both ways unread, so the server does the rest.
import { signal } from "@preact/signals";
import constants from "../constants.json";
import { room } from "../net/roomConnection";
import { t } from "../text";
import { announce } from "../ui/Toast";

interface Port {
  open(options: { baudRate: number }): Promise<void>;
  close(): Promise<void>;
  readable: ReadableStream<Uint8Array>;
  writable: WritableStream<Uint8Array>;
}

interface Serial extends EventTarget {
  requestPort(options: { filters: object[] }): Promise<Port>;
  getPorts(): Promise<Port[]>;
}

const MICROBIT = { usbVendorId: 0x0d28, usbProductId: 0x0204 };
const serial = (navigator as { serial?: Serial }).serial;

export const hasCable = !!serial;
export const plugged = signal(false);

export async function choosePort(): Promise<void> {
  const port = await serial?.requestPort({ filters: [MICROBIT] }).catch(() => null);
  if (port && !(await relay(port))) announce(t("microbit.cable.busy"));
}

/** A port that was allowed before needs no asking, so a reload or a loose cable loses nothing. */
export function resumeCable(): void {
  serial?.addEventListener("connect", ({ target }) => relay(target as unknown as Port));
  serial?.getPorts().then(([port]) => port && relay(port));
}

/** Says whether the port opened, once it has closed again. */
async function relay(port: Port): Promise<boolean> {
  if (plugged.peek()) return true;
  try {
    await port.open({ baudRate: 115_200 });
  } catch {
    return false;
  }
  const [reader, writer] = [port.readable.getReader(), port.writable.getWriter()];
  room.onMicrobitLine = (line) =>
    void writer.write(new TextEncoder().encode(`${line}\n`)).catch(() => {});
  plugged.value = true;
  pass(""); // Tells the server that there is a port, so that a silent one can be named.

  let unfinished = "";
  const read = () => reader.read().catch(() => ({ value: undefined }));
  for (let chunk = await read(); chunk.value; chunk = await read()) {
    const lines = (unfinished + new TextDecoder().decode(chunk.value)).split("\n");
    unfinished = lines.pop()?.slice(-constants.longestMicrobitLine) ?? "";
    lines.forEach(pass);
  }
  room.onMicrobitLine = () => {};
  plugged.value = false;
  reader.releaseLock();
  writer.releaseLock();
  await port.close().catch(() => {});
  return true;
}

function pass(line: string): void {
  if (room.status.peek() !== "open") return;
  room.send({ type: "board_line", line: line.slice(-constants.longestMicrobitLine) });
}
