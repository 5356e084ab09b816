"""Self-contained HTML pages: the lesson report, and a pupil's own rounds."""
