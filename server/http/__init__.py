"""The pages and the teacher's routes."""
