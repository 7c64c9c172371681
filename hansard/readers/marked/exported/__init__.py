"""The XML that `hansard export` writes. Its speakers and words are settled, so nothing is judged a second time."""

EDITION = "hansard export"  # how a ParlaMint header's edition starts
EDITION_ID = "hansard-export"  # the source of an Akoma Ntoso identification
NO_COUNTRY = "zz"
NAMESPACE = "urn:hansard-pipeline:export"
OWN = f"{{{NAMESPACE}}}"
# ParlaMint knows three types of speaker, and we have four roles.
SPEAKER_TYPES = {"officer": ("guest", "officer"), "chair": ("chair",), "other": ("guest",), "member": ("regular",)}
