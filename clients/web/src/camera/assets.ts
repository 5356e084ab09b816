import { XzReadableStream } from "xz-decompress";

const PIECE_BYTES = 128_000;

/**
 * As much of the camera's download as this device has. It is kept in the Cache API, since behind a
 * self-signed certificate the browser bypasses its HTTP cache. A full disk costs only the keeping.
 */
export class Assets {
  version = "";
  bytes = 0;
  private pieces: Blob[] = [];
  private unkept: ArrayBuffer[] = [];
  private keptBytes = 0;

  private constructor(private readonly cache: Cache | null) {}

  /** Each piece is named for where it starts, so two tabs cannot leave a gap or an overlap. */
  static async open(): Promise<Assets> {
    const assets = new Assets(await caches.open("camera").catch(() => null));
    const [first] = (await assets.cache?.keys()) ?? [];
    assets.version = first?.url.split("/").at(-2) ?? "";
    for (let piece = await assets.find(0); piece?.size; piece = await assets.find(assets.bytes)) {
      assets.pieces.push(piece);
      assets.keptBytes = assets.bytes += piece.size;
    }
    return assets;
  }

  /** Forgets all but this version. */
  async use(version: string): Promise<void> {
    if (version === this.version) return;
    Object.assign(this, { version, bytes: 0, pieces: [], unkept: [], keptBytes: 0 });
    const keys = (await this.cache?.keys()) ?? [];
    const others = keys.filter(({ url }) => !url.startsWith(this.urlOf("")));
    await Promise.all(others.map((key) => this.cache?.delete(key)));
  }

  add(chunk: ArrayBuffer): void {
    this.unkept.push(chunk);
    this.bytes += chunk.byteLength;
    if (this.bytes - this.keptBytes >= PIECE_BYTES) this.finishPiece();
  }

  /** What it unpacks to is kept too, which spares a slow device some seconds at every start. */
  async unpack(start: number, end: number): Promise<ArrayBuffer> {
    this.finishPiece();
    const kept = await this.find(`unpacked-${start}`);
    if (kept) return kept.arrayBuffer();
    const packed = new Blob(this.pieces).slice(start, end).stream();
    const unpacked = await new Response(new XzReadableStream(packed)).arrayBuffer();
    this.keep(`unpacked-${start}`, new Blob([unpacked]));
    return unpacked;
  }

  private finishPiece(): void {
    if (!this.unkept.length) return;
    const piece = new Blob(this.unkept.splice(0));
    this.pieces.push(piece);
    this.keep(this.keptBytes, piece);
    this.keptBytes = this.bytes;
  }

  private keep(name: string | number, content: Blob): void {
    this.cache?.put(this.urlOf(name), new Response(content)).catch(() => {});
  }

  private async find(name: string | number): Promise<Blob | undefined> {
    const response = await this.cache?.match(this.urlOf(name));
    return response?.blob().catch(() => undefined);
  }

  private urlOf(name: string | number): string {
    return new URL(`../camera/${this.version}/${name}`, location.href).href;
  }
}
