from tests.hansard.asked import awkward, sample  # noqa: F401
