import pytest

from hansard.parliaments import find_profile
from hansard.parser.labels import label_reader

JERSEY, GENERIC = (label_reader(find_profile(name)) for name in ("jersey", "generic"))


@pytest.mark.parametrize(
    "printed",
    [
        "Deputy A.B. Le Vesk of St. Ouen",
        "Deputy A.B.Le Vesk ofSt.Ouen",
        "Deputy A, B Le Vesk of St Ouen (Assistant Minister for Piers - rapporteur)",
        "DeputyA.b. Le Vesk, St. Ouen",
        "Deputy A.B. Le Vesk, M.B.E., of the Parish of St. Ouen",
        "DEPUTY A.B. LE VESK OF ST. OUEN",
        "deputy a.b. le vesk of st. ouen",
    ],
)
def test_slips_leave_a_label_as_it_was_meant(printed):
    label = JERSEY.read(printed)
    assert (label.name, label.rank, label.seat, label.role) == ("A.B. Le Vesk", "Deputy", "St. Ouen", "member")


@pytest.mark.parametrize(
    ("reader", "printed", "name", "role"),
    [
        (JERSEY, "The Deputy Bailiff", "", "chair"),
        (JERSEY, "The Greffier of the States", "", "officer"),
        (JERSEY, "The Greffier of the States (in the Chair)", "", "chair"),
        (JERSEY, "Senator C. de V. Orrin (in the Chair)", "C. de V. Orrin", "chair"),
        (JERSEY, "Mr. T.U. Rell K.C., H.M. Attorney General", "T.U. Rell", "officer"),
        (JERSEY, "The Constable of St Mary", "", "member"),
        (JERSEY, "A Member", "", "other"),
        (GENERIC, "The Acting Speaker (Mme Odile d’Arvin)", "Odile d’Arvin", "chair"),
        (GENERIC, "Right Hon. Ivo van Tarn (Prime Minister, Ind.)", "Ivo van Tarn", "member"),
        (GENERIC, "The Minister for Law (Brig. [Res] Oh Wen) (for the Prime Minister)(In Malay)", "Oh Wen", "member"),
        (GENERIC, "M. Remi Dallow", "Remi Dallow", "member"),
        (GENERIC, "Mr M. Dallow", "M. Dallow", "member"),
        (GENERIC, "MR. SPEAKER", "", "chair"),
        (GENERIC, "Some hon. members", "", "other"),
    ],
)
def test_name_and_role(reader, printed, name, role):
    label = reader.read(printed)
    assert (label.name, label.role) == (name, role)


@pytest.mark.parametrize(
    "prose",
    [
        "Deputy Le Vesk made two points",
        "The Deputy of St. Ouen wrote to me",
        "Deputy A.B. Le Vesk of St. Ouen said",
        "The Minister for Piers gave three reasons",
        "Senators of the past knew better",
        "Mr. Orrin, a pilot, wrote",
    ],
)
def test_prose_that_starts_like_a_label_is_none(prose):
    assert JERSEY.read(prose) is None


def test_a_bare_name_needs_bold_to_vouch_for_it():
    assert GENERIC.read("Nora Pell") is None
    assert GENERIC.read("Nora Pell", True).name == "Nora Pell"
