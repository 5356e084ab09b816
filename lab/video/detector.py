"""A pretrained object detector, through `transformers`. No other video tool imports torch."""

import os

# Before the import, which reads it.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

import cv2
import torch
import transformers
from cv2.typing import MatLike

from game_rules.errors import UserError
from lab.video.detections import LOWEST_THRESHOLD, Detection
from lab.video.geometry import Box


class Detector:
    def __init__(self, name_or_folder: str) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()  # It would fight with ours.
        try:
            self._processor = transformers.AutoImageProcessor.from_pretrained(
                name_or_folder, trust_remote_code=False
            )
            self._model = transformers.AutoModelForObjectDetection.from_pretrained(
                name_or_folder, trust_remote_code=False
            ).eval()
        except ImportError:
            raise
        except Exception:  # The hub, the weights' reader and each model have errors of their own.
            raise UserError(
                f'Cannot load "{name_or_folder}" as an object detector; check the name and '
                "the internet connection, or give the folder of a saved model."
            ) from None

    def __call__(self, picture: MatLike) -> list[Detection]:
        inputs = self._processor(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB), return_tensors="pt")
        with torch.inference_mode():
            outputs = self._model(**inputs)
        (found,) = self._processor.post_process_object_detection(
            outputs, threshold=LOWEST_THRESHOLD, target_sizes=[picture.shape[:2]]
        )
        names = self._model.config.id2label
        return [
            Detection(names[label], score, Box(left, top, right - left, bottom - top))
            for label, score, (left, top, right, bottom) in zip(
                *(found[key].tolist() for key in ("labels", "scores", "boxes")), strict=True
            )
        ]
