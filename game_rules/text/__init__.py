"""Text that people type: comparing it, tidying it and keeping it fit for school."""
