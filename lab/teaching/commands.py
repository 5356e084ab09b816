"""What `handplay lab symbols`, `pictures` and `proximity` do, short of parsing their options."""

from pathlib import Path

from firmware.build import hex_running
from lab.files import write_whole
from lab.teaching import pictures, proximity, symbols
from lab.teaching.handwriting import read_handwriting
from lab.teaching.report import TrainingReport


def learn_symbols(data: Path | None, folder: Path, epochs: int, seed: int, pooling: bool) -> None:
    real = {"Real handwriting": read_handwriting(data)} if data else {}
    experiment, test = symbols.experiment(pooling=pooling, epochs=epochs, seed=seed)
    report = TrainingReport("symbols" if pooling else "symbols-no-pooling", folder)
    trainer = report.train(experiment, "generated symbols")
    report.test(trainer, experiment.classes, {"Generated test set": test} | real)


def learn_pictures(data: Path, folder: Path, epochs: int, seed: int) -> None:
    experiment, test = pictures.experiment(data, epochs, seed)
    report = TrainingReport("pictures", folder)
    trainer = report.train(experiment, f"pictures in {len(experiment.classes)} classes")
    report.test(trainer, experiment.classes, {"Held-out pictures": test})


def learn_proximity(folder: Path, epochs: int, seed: int) -> None:
    experiment = proximity.experiment(epochs, seed)
    report = TrainingReport("proximity", folder)
    trainer = report.train(experiment, "published proximity readings")
    report.test(trainer, experiment.classes, {"The readings it trained on": experiment.training})
    write_whole(report.file(".hex"), proximity_hex().encode("ascii"))


def proximity_hex() -> str:
    return hex_running("proximity", "run_proximity(display.read_light_level)")
