"""A sitting's date: from a field, from the page or from the file's name. Never today's, and never a guess."""

from hansard.readers.dates.dateline import printed_date
from hansard.readers.dates.fields import date_of_field
from hansard.readers.dates.names import date_in_name
from hansard.readers.dates.written import find_date

__all__ = ["date_in_name", "date_of_field", "find_date", "printed_date"]
