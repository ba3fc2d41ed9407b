import datetime as dt

import pytest
from django.core.cache import cache

from charts.jyotish.birth import Birth

PASSWORD = "a quiet reading room"


@pytest.fixture(autouse=True)
def empty_cache():
    """Limits, allowances and breakers start afresh in every test."""
    cache.clear()


@pytest.fixture
def mumbai_birth():
    """Virgo lagna, Moon in Pisces in Uttara Bhadrapada."""
    offset = dt.timedelta(hours=5, minutes=30)
    place = "Mumbai, Maharashtra, India"
    return Birth(
        dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, offset, place, "Asia/Kolkata"
    )


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("asha", password=PASSWORD)


@pytest.fixture
def outsider(django_user_model):
    return django_user_model.objects.create_user("outsider", password=PASSWORD)


@pytest.fixture
def user_client(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def profile(user, mumbai_birth):
    return user.profiles.create(name="Asha", birth=mumbai_birth)
