"""Who said what in a parliament."""
