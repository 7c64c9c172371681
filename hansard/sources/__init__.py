"""A file becomes transcript records: JSON, HTML, Word or PDF."""
