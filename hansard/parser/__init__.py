"""Paragraphs become classified Spans, and the TranscriptManager makes them a Sitting."""
