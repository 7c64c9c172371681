"""Formats that only print their speakers. Each gives Paragraphs that keep their type, for the parser."""
