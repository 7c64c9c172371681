"""XML in which the publisher names each speaker. Each reader builds a Sitting directly."""

from hansard.readers.format import MarkedFormat

FORMATS: tuple[MarkedFormat, ...] = ()
