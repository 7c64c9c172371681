"""A file becomes dated transcripts, and a transcript Paragraphs or a Sitting. `registry` lists the formats."""
