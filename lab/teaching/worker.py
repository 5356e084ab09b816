"""Trains the symbol network for the Lab page, in a process of its own.

It writes a line of JSON for each epoch. If the server has gone, that write fails and ends it.
"""

import json
import os
import sys

from lab.teaching import symbols
from lab.teaching.experiment import confusion
from lab.teaching.numpy_training import NumpyTrainer


def train(*, pooling: bool, learning_rate: float) -> None:
    experiment, test = symbols.experiment(pooling=pooling, learning_rate=learning_rate)
    trainer = NumpyTrainer(experiment)
    for marks in trainer.epochs():
        counts = confusion(test.labels, trainer.answers(test.inputs), len(experiment.classes))
        weights = [each.tolist() for each in trainer.weights]
        line = {"marks": marks.model_dump(), "confusion": counts.tolist(), "weights": weights}
        print(json.dumps(line), flush=True)


if __name__ == "__main__":
    try:
        train(**json.loads(sys.argv[1]))
    except BrokenPipeError:
        os._exit(0)  # An ordinary exit would flush the pipe again, and complain.
