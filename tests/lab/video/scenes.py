"""Generated clips, in which the ball's true path is known."""

import math
from fractions import Fraction
from functools import cache

import av
import cv2
import numpy as np

from lab.video.clip import EXACT

ORANGE, BLUE = (20, 120, 245), (220, 110, 30)
WIDTH, HEIGHT, FPS, FRAMES = 320, 180, 30, 75
RADIUS = 9
GAP = range(30, 45)
DECOY = (270, 40)


def write_clip(path, pictures, *, times_ms=None, codec="libx264", sound=None, prepare=None):
    """`sound` names a codec for a second of silence and then a second's tone."""
    with av.open(str(path), "w") as file:
        time_base = Fraction(1, 1000 if times_ms else FPS)
        options = {"preset": "superfast", "threads": "1", "g": "20"} if codec == "libx264" else {}
        video = file.add_stream(codec, FPS, options, time_base=time_base)
        encoder = video.codec_context
        encoder.height, encoder.width = pictures[0].shape[:2]
        encoder.pix_fmt = "yuv444p" if encoder.width % 2 or encoder.height % 2 else "yuv420p"
        if prepare:
            prepare(video)
        audio = sound and file.add_stream(sound, 48_000, layout="mono")
        for number, picture in enumerate(pictures):
            frame = av.VideoFrame.from_ndarray(picture, "bgr24")
            frame = frame.reformat(format=encoder.pix_fmt, interpolation=EXACT)
            frame.pts, frame.time_base = times_ms[number] if times_ms else number, time_base
            file.mux(video.encode(frame))
        file.mux(video.encode(None))
        if audio:
            seconds = np.arange(96_000) / 48_000
            wave = (0.5 * np.sin(2 * np.pi * 440 * seconds) * (seconds >= 1)).astype(np.float32)
            tone = av.AudioFrame.from_ndarray(wave[None], "fltp", "mono")
            tone.sample_rate, tone.pts = 48_000, 0
            file.mux(audio.encode(tone) + audio.encode(None))
    return path


def read_clip(path):
    """Each frame's time in seconds, and its picture as stored."""
    with av.open(str(path)) as file:
        frames = list(file.decode(video=0))
    pictures = [frame.to_ndarray(format="bgr24", interpolation=EXACT) for frame in frames]
    return [frame.time for frame in frames], pictures


def greys(count, width=64, height=48):
    """Each frame's brightness tells its number."""
    return [np.full((height, width, 3), 20 + 4 * number, np.uint8) for number in range(count)]


def true_centre(frame):
    """A ball that bounces across the picture, and is hidden for half a second."""
    if frame not in GAP:
        return 25 + 3.6 * frame, 160 - 85 * abs(math.sin(frame / 11))
    return None


def disc(picture, centre, radius, colour):
    # OpenCV counts from a pixel's middle, and positions from its corner.
    sixteenths = [round(16 * (value - 0.5)) for value in centre]
    cv2.circle(picture, sixteenths, 16 * radius, colour, cv2.FILLED, cv2.LINE_AA, 4)


def yard(ball=true_centre, decoy=lambda _: DECOY, *, frames=FRAMES, colour=lambda _: ORANGE):
    """Grass and sky, with a decoy that is as round and orange as the ball, and larger."""
    pictures = []
    for frame in range(frames):
        picture = _grass(WIDTH, HEIGHT).copy()
        if place := decoy(frame):
            disc(picture, place, RADIUS + 3, ORANGE)
        if place := ball(frame):
            disc(picture, place, RADIUS, colour(frame))
        pictures.append(picture)
    return pictures


def tennis(ball, frames, width=640, height=360, radius=26):
    """A shaded tennis ball with a seam and a shadow, which a real detector takes for one."""
    across, down = np.mgrid[-1 : 1 : 8j * radius, -1 : 1 : 8j * radius][::-1]
    depth = np.sqrt(np.clip(1 - across**2 - down**2, 0, 1))
    light = 0.45 + 0.6 * np.clip(0.75 * depth - 0.4 * across - 0.5 * down, 0, 1)
    felt = np.random.default_rng(1).normal(1, 0.08, depth.shape)
    pictures = []
    for frame in range(frames):
        picture = _grass(width, height).copy()
        if place := ball(frame):
            spin = 0.6 + frame / 8
            u, v = (across * math.cos(a) + down * math.sin(a) for a in (spin, spin + math.pi / 2))
            seam = np.abs(depth - 0.35 - 1.1 * (u**2 - v**2) * 0.6 - 0.25) < 0.045
            paint = np.where(seam[..., None], (235, 245, 245), (50, 235, 210))
            sphere = np.dstack([paint * (light * felt)[..., None], depth > 0]).astype(np.float32)
            small = cv2.resize(sphere, (2 * radius, 2 * radius), interpolation=cv2.INTER_AREA)
            x, y = (round(value) for value in place)
            shade = np.ones((height, width), np.float32)
            cv2.ellipse(shade, (x + 8, height - 22), (radius, radius // 4), 0, 0, 360, 0.5, -1)
            picture = (picture * cv2.blur(shade, (9, 9))[..., None]).astype(np.uint8)
            under = picture[y - radius : y + radius, x - radius : x + radius]
            under[:] = np.clip(
                small[..., 3:] * small[..., :3] + (1 - small[..., 3:]) * under, 0, 255
            )
        pictures.append(picture)
    return pictures


@cache
def _grass(width, height):
    picture = np.full((height, width, 3), (60, 115, 55), np.float32)
    picture[: height // 3] = (225, 200, 170)
    grain = np.random.default_rng(0).normal(1, 0.12, (height, width)).astype(np.float32)
    picture[height // 3 :] *= cv2.blur(grain, (2, 3))[height // 3 :, :, None]
    return np.clip(picture, 0, 255).astype(np.uint8)
