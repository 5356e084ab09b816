"""Air Art: one pupil draws in the air, and the others guess."""
