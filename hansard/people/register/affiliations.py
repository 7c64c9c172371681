"""Terms from lists that give a person's seats and parties apart, each with dates of its own."""

from collections.abc import Iterator

from hansard.people.register.entries import Term, known_day


def terms_of(seats: list[Term], parties: list[Term], details: dict[str, str]) -> list[Term]:
    """A term for each seat in each party. A party still holds on days that no seat covers."""
    terms = [term for seat in seats for term in _by_party(seat, [] if seat.party else parties, details)]
    beyond = [Term(party.party, "", party.first, party.last, details, sits=False) for party in parties]
    return terms + beyond or [Term(details=details, sits=False)]


def _by_party(seat: Term, parties: list[Term], details: dict[str, str]) -> Iterator[Term]:
    start, end = seat.span
    free = start  # the first day that no party has been found for
    for party in sorted(parties, key=lambda party: party.span):
        first, last = max(start, party.span[0]), min(end, party.span[1])
        if first <= last:
            if free < first:
                yield Term("", seat.seat, known_day(free), known_day(first - 1), details)
            yield Term(party.party, seat.seat, known_day(first), known_day(last), details)
            free = max(free, last + 1)
    if free <= end:
        yield Term(seat.party, seat.seat, known_day(free), seat.last, details)
