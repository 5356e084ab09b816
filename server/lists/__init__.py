"""Class lists and prompt banks that a teacher keeps."""
