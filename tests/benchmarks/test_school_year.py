import pytest

from benchmarks.school_year import GeneratedLesson, export_figures, fill, measure


def test_every_generated_row_is_exported_and_measured(tmp_path):
    fill(tmp_path / "data", GeneratedLesson(rounds_each=1), rows=180, landmarks=True)
    figures = export_figures(tmp_path / "data")
    assert figures["rows"] == 180
    assert 10 < figures["peak_mb"] < 150


@pytest.mark.long
def test_memory_does_not_grow_with_the_log_and_ink_is_timed_during_an_export():
    figures = measure(rows=9000, rounds_each=1, seconds=1)
    assert figures["ten_peak_mb"] < 1.2 * figures["lean_year_peak_mb"]
    assert figures["ink_exporting_p50_ms"] > 0
