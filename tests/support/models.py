"""Runs the commands that train and measure models, feeds them files, and reads their tables."""

import json

from typer.testing import CliRunner

from handplay.main import app


def in_process(*arguments):
    """Since each new process would spend seconds on imports. A `UserError` is raised as it is."""
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def printed(*arguments):
    return in_process(*arguments).stdout


def saved(file, *records):
    file.write_text("".join(f"{json.dumps(each)}\n" for each in records))
    return file


def row(tables, title):
    line = next(line for line in tables.splitlines() if line.startswith(f"| {title}"))
    return [cell.strip() for cell in line.split("|")[2:-1]]
