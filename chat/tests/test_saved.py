import pytest

from chat.delivery.saved import saved_people


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("How is RAHUL's year?", {"Rahul", "rahul Verma"}),
        ("and for my boss", {"My Boss"}),
        ("What of Émilie?", {"Émilie Rao"}),
        ("सुनीता की कुंडली", {"सुनीता वर्मा"}),
        ("Is Rahu with Verma?", set()),
        ("my", set()),
    ],
)
def test_a_profile_is_found_by_its_first_name(user, outsider, mumbai_birth, text, names):
    outsider.profiles.create(name="Rahul Other", birth=mumbai_birth)
    for name in ("Rahul", "rahul Verma", "My Boss", "Émilie Rao", "सुनीता वर्मा"):
        user.profiles.create(name=name, birth=mumbai_birth)
    assert {person.name for person in saved_people(user, text)} == names
