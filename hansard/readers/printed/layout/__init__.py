"""Words placed on pages become Paragraphs. PDF and wrapped text share this, and only say where their words stand."""
