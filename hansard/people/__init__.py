"""Labels become people: a dated roster learned from the transcripts, and the user's corrections to it."""
