"""What the `handplay video` commands do, short of parsing their options."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cv2.typing import MatLike

from game_rules.errors import UserError
from lab.extras import needing
from lab.files import check_output, spare_unless
from lab.progress import tell, with_progress
from lab.video import scoring, tracking
from lab.video.clip import Clip
from lab.video.colour import Colour
from lab.video.detections import Detect, Detections
from lab.video.film import TRAILS_FILM, check_film_output, write_over
from lab.video.geometry import Box, Size
from lab.video.labelling import Labelling
from lab.video.overlays import Sticker, Trail
from lab.video.position_files import (
    MOST_FRAMES,
    PositionFile,
    is_track,
    read_positions,
    write_positions,
)
from lab.video.timeline import Looks, filled, fitted, retimed, smoothed
from lab.video.window import label_in_window


class Style(NamedTuple):
    colour: Colour
    trail_s: float
    sticker: Path | None
    size: float


class DetectorUse(NamedTuple):
    model: str
    label: str
    threshold: float
    every_sample: bool
    records: Path | None


def trails(
    source: Path,
    positions: Path,
    output: Path,
    style: Style,
    made_on: Size | None = None,
    made_at_fps: float | None = None,
) -> None:
    check_film_output(output, TRAILS_FILM, source, positions, style.sticker)
    rows = _positions_in(positions, "put the clip first, and its CSV of positions second").present
    clip = Clip(source)
    boxes = _placed(rows, clip, made_on, made_at_fps)
    overlays: list[Trail | Sticker] = []
    if style.trail_s:
        overlays.append(Trail(boxes, clip.times_s, style.colour, style.trail_s, style.size))
    if style.sticker:
        overlays.append(Sticker(boxes, style.sticker, style.size))

    def drawn() -> Iterator[tuple[int, MatLike]]:
        for frame, picture in with_progress(clip.frames(), "Drawing", len(clip)):
            for overlay in overlays:
                overlay.draw(picture, frame)
            yield frame, picture

    write_over(output, clip, drawn())


def track_colour(
    source: Path, output: Path, colour: Colour | None, seeds: Mapping[int, Box], alpha: float
) -> None:
    clip = _clip_to_track(source, output)
    for frame, seed in seeds.items():
        if frame >= len(clip) or not clip.size.holds(*seed.centre):
            raise UserError(
                f"The clip is {clip.size}, with frames 0 to {len(clip) - 1}; "
                "keep --at and --frame inside that."
            )
        colour = colour or Colour.inside(seed, clip.picture(frame))
    if not (colour := colour or tracking.moving_colour(clip)):
        raise UserError(f"Nothing moves in {source}; point at the ball with --at X,Y.")
    looks = tracking.by_colour(clip, colour, seeds)
    if not any(looks.values()):
        raise UserError(
            f"No ball of the colour {colour} was found; "
            "point at its middle with --at X,Y and --frame N, or try --detector."
        )
    tell(f"Followed the colour {colour}.")
    _save(looks, alpha, clip.times_s, output)


def track_with_detector(source: Path, output: Path, use: DetectorUse, alpha: float) -> None:
    clip = _clip_to_track(source, output)
    model = str(Path(use.model).resolve()) if Path(use.model).is_dir() else use.model
    records = use.records or output.with_name(f"{source.stem}.detections.jsonl")
    check_output(records, ".jsonl", source)
    detections = Detections(clip, model, records, _load_detector)
    follow = tracking.by_detector if use.every_sample else tracking.by_colour_and_detector
    looks = follow(clip, tracking.Finder(detections, use.label, use.threshold))
    if not any(looks.values()):
        best = reversed(detections.best_scores().items())
        seen = ", ".join(f"{label} at {score:.2f}" for label, score in list(best)[:5])
        raise UserError(
            f'The detector found no "{use.label}" (it saw {seen or "nothing"}); '
            "try a lower --threshold, another --find, or --detect-at-10hz."
        )
    tell(f"Frames newly shown to the detector: {detections.runs}. Its records are in {records}.")
    _save(looks, alpha, clip.times_s, output)


def label(source: Path, output: Path, hz: float) -> None:
    check_output(output, ".csv", source)
    work = Labelling(Clip(source), output, hz)
    label_in_window(work)
    done = f"{len(work.labels)} of {len(work.samples)} samples are labelled in {output}."
    tell(done if work.labels else "Nothing was labelled, so no file was written.")


def score(positions: Path, labels: Path, size: Size | None) -> scoring.TrackScore:
    remedy = "give the CSV from `video track`, and then the one from `video label`"
    found, truth = _positions_in(positions, remedy), _positions_in(labels, remedy)
    if not (size := size or truth.clip_size):
        raise UserError(
            f"{labels} does not give the clip's size; "
            "put the labels second, or add --clip-size, such as --clip-size 1280x720."
        )
    return scoring.score(found.present, truth.boxes, size)


def _positions_in(path: Path, remedy_for_a_video: str) -> PositionFile:
    try:
        return read_positions(path)
    except UserError as unreadable:
        try:
            Clip(path)
        except UserError:
            raise unreadable from None
        raise UserError(f"{path} is a video, not a table; {remedy_for_a_video}.") from None


def _placed(
    rows: Mapping[int, Box], clip: Clip, made_on: Size | None, fps: float | None
) -> dict[int, Box]:
    """The positions in the clip's own pixels and frames."""
    frames = float(clip.end_tick * clip.time_base) * fps if fps else len(clip)
    boxes = retimed(rows, fps, clip.times_s) if fps else {n: rows[n] for n in rows if n < frames}
    boxes = fitted(boxes, made_on, clip.size) if made_on else boxes
    outside = sum(not clip.size.holds(*box.centre) for box in boxes.values())
    remedy = "if they were made elsewhere, add --board, or --from-size and --from-fps"
    if outside == len(boxes):
        raise UserError(f"No position is in this clip ({clip.size}, {len(clip)} frames); {remedy}.")
    if outside:
        tell(f"Positions outside the {clip.size} picture: {outside}; {remedy}.")
    if late := sum(frame >= frames for frame in rows):
        tell(f"Rows left out, as they come after the clip's end: {late}.")
    return boxes


def _clip_to_track(source: Path, output: Path) -> Clip:
    check_output(output, ".csv", source)
    spare_unless(lambda: is_track(output), output)
    if len(clip := Clip(source)) > MOST_FRAMES:
        raise UserError(f"{source} has over {MOST_FRAMES:,} frames; trim it, and track a part.")
    return clip


def _load_detector(model: str) -> Detect:
    with needing("detector"):
        from lab.video.detector import Detector

        tell(f"Loading {model}; a model given by name is downloaded the first time.")
        return Detector(model)


def _save(looks: Looks, alpha: float, times_s: Sequence[float], output: Path) -> None:
    track = filled(smoothed(looks, alpha), times_s)
    write_positions(output, track, times_s)
    sources = Counter(position.source for position in track.values())
    counts = ", ".join(f"{source} {count}" for source, count in sources.most_common())
    tell(f"Saved {output}, with a position in {len(track)} of {len(times_s)} frames ({counts}).")
