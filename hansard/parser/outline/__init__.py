"""Which lines are headings. By shape alone they are short speech, so each is judged by what stands around it."""
