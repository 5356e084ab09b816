// Finds and follows hands as the order says. clients/camera/tracker.py does the same, and says how.
import type { HandLandmarker, HandLandmarkerResult } from "@mediapipe/tasks-vision";
import constants from "../constants.json";
import type { Hands } from "../net/frames";
import type { CameraOrder } from "../protocol";
import { Crop, type Point, palmOf } from "./crop";
import type { ToTracker } from "./messages";

const { tracking } = constants;
/** Of the time between frames. The rest is for searches. */
const SHARE_FOR_FOLLOWING = 0.8;

interface Hand {
  /** In the picture's pixels. */
  points: Point[];
  world: Point[];
  seenMs: number;
}

export class Tracker {
  /** A follower with the lite landmark model, once that is loaded. */
  lite: HandLandmarker | null = null;
  private quickestFullMs = Infinity;
  private hands: Hand[] = [];
  private searchedMs = new Map<string, number>();
  private lastSearchMs = -Infinity;
  private calls = 0;
  private readonly pen = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;

  constructor(
    private readonly finder: HandLandmarker,
    private readonly full: HandLandmarker,
  ) {}

  close(): void {
    for (const each of [this.finder, this.full, this.lite]) each?.close();
  }

  track({ picture, capturedMs: nowMs, order, cue: latest }: ToTracker): Hands {
    const cue = this.hands.length && latest?.seen === this.hands.length ? latest : null;
    const counted = this.hands.filter(
      (_, index) => !cue || cue.lanes.some((lane) => lane.hands.includes(index)),
    );
    const follower = this.follower(counted, order);
    const hands: Hand[] = [];
    for (const last of this.hands) {
      const canWait = !counted.includes(last) && nowMs - last.seenMs < order.resting_gap_ms;
      add(hands, canWait ? [last] : this.follow(follower, picture, last, nowMs));
    }

    const isDue = nowMs - this.lastSearchMs >= (cue ?? order).search.gap_ms;
    if (isDue || hands.length < Math.max(1, this.hands.length)) {
      const boxes = cue?.search.boxes.length ? cue.search.boxes : order.search.boxes;
      const when = (box: number[]) => this.searchedMs.get(String(box)) ?? -Infinity;
      const box = boxes.reduce((oldest, each) => (when(each) < when(oldest) ? each : oldest));
      this.searchedMs.set(String(box), nowMs);
      this.lastSearchMs = nowMs;
      for (const found of this.search(picture, box, hands, nowMs)) {
        add(hands, this.follow(follower, picture, found, nowMs)); // What is no hand fails this.
      }
    }
    const bySize = [...hands].sort((a, b) => palmOf(b.points).size - palmOf(a.points).size);
    this.hands = hands.filter((hand) => bySize.indexOf(hand) < order.follow);

    const { width, height } = picture;
    const image = this.hands.flatMap((hand) => hand.points);
    const world = order.world ? this.hands.flatMap((hand) => hand.world) : [];
    return {
      landmarks: Float32Array.from(
        image.flatMap(({ x, y, z }) => [x / width, y / height, z / width]),
      ),
      world: Float32Array.from(world.flatMap(({ x, y, z }) => [x, y, z])),
    };
  }

  /** The lite model for one near hand, or where the full one could not keep up. */
  private follower(hands: Hand[], { fps, lite_from_px }: CameraOrder): HandLandmarker {
    const [only, second] = hands;
    const isNear = only && !second && palmOf(only.points).size >= (lite_from_px ?? Infinity);
    const neededMs = Number.isFinite(this.quickestFullMs) ? this.quickestFullMs * hands.length : 0;
    return ((isNear || neededMs > (SHARE_FOR_FOLLOWING * 1000) / fps) && this.lite) || this.full;
  }

  private follow(
    follower: HandLandmarker,
    picture: ImageBitmap,
    last: Hand,
    nowMs: number,
  ): Hand[] {
    const beganMs = performance.now();
    const crop = Crop.around(last.points);
    this.draw(picture, crop);
    const look = () => handsOf(follower.detectForVideo(this.pixels(), ++this.calls), crop, nowMs);
    const found = look();
    if (found.length && follower === this.full) {
      this.quickestFullMs = Math.min(this.quickestFullMs, performance.now() - beganMs);
    }
    if (found.length) return found;
    if (last.seenMs === nowMs) {
      // It cannot have moved, and a face beside it might be taken for it.
      Object.assign(this.pen, { strokeStyle: "grey", lineWidth: 2 * tracking.border_px });
      this.pen.resetTransform();
      this.pen.strokeRect(0, 0, crop.width, crop.height);
    }
    return look(); // Having lost it, MediaPipe searches the crop.
  }

  /** Known hands are painted out, so that no time goes on finding them again. */
  private search(picture: ImageBitmap, box: number[], known: Hand[], nowMs: number): Hand[] {
    const crop = Crop.ofBox(box, picture);
    this.draw(picture, crop);
    this.pen.fillStyle = "grey";
    for (const { points } of known) {
      const radius = tracking.painted_palms * palmOf(points).size;
      for (const { x, y } of points) {
        this.pen.beginPath();
        this.pen.arc(x, y, radius, 0, 2 * Math.PI);
        this.pen.fill();
      }
    }
    return handsOf(this.finder.detect(this.pixels()), crop, nowMs);
  }

  /** Leaves the pen in the picture's coordinates. */
  private draw(picture: ImageBitmap, { way, width, height }: Crop): void {
    Object.assign(this.pen.canvas, { width, height });
    this.pen.setTransform(way.inverse());
    this.pen.drawImage(picture, 0, 0);
  }

  private pixels(): ImageData {
    return this.pen.getImageData(0, 0, this.pen.canvas.width, this.pen.canvas.height);
  }
}

/** Two crops can end up on one hand. */
function add(hands: Hand[], more: Hand[]): void {
  for (const hand of more) {
    const { x, y, size } = palmOf(hand.points);
    const isApart = (other: { x: number; y: number }) =>
      Math.hypot(other.x - x, other.y - y) > tracking.doubled_palms * size;
    if (hands.every((other) => isApart(palmOf(other.points)))) hands.push(hand);
  }
}

function handsOf(found: HandLandmarkerResult, crop: Crop, seenMs: number): Hand[] {
  return found.landmarks.map((image, index) => ({
    points: image.map((point) => crop.inPicture(point)),
    world: (found.worldLandmarks[index] ?? []).map((point) => crop.turnedBack(point)),
    seenMs,
  }));
}
