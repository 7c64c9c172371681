"""Questions put to the index. The commands, the Python API and the site all ask through these."""
