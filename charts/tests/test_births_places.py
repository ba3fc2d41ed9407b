import datetime as dt
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from charts.births.clocks import clocks_for, parse_offset, zone
from charts.births.index import build_index, index_is_current
from charts.births.online import SearchUnavailable, search_online
from charts.births.places import parse_coordinates, place_at
from charts.jyotish.birth import InvalidBirth, format_offset


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("m", "Mumbai, Maharashtra, India"),
        ("bomb", "Mumbai, Maharashtra, India"),
        ("मुं", "Mumbai, Maharashtra, India"),
        ("ग्वालियर", "ग्वालियर (Gwalior), मध्य प्रदेश, भारत"),
        ("akole, ahm", "Akole, Ahilyanagar, Maharashtra, India"),
        ("422601", "Akole, Ahilyanagar, Maharashtra, India"),
        ("salem, o", "Salem, Oregon, United States"),
        ("salem ore", "Salem, Oregon, United States"),
        ("Ahemdabad", "Ahmedabad, Gujarat, India"),
    ],
)
def test_suggests_the_likeliest_place_first(places, typed, label):
    assert places.suggest(typed)[0].label == label


@pytest.mark.parametrize("typed", ["", " , ", "%", "'; --", "zzqqzz"])
def test_suggests_nothing_for_noise(places, typed):
    assert places.suggest(typed) == []


def test_finds_a_place_by_id_and_by_position(places):
    jaipur = places.resolve("Jaipur")
    assert places.get(jaipur.id) == places.nearest(26.92, 75.79) == jaipur
    assert places.get(10**30) is None
    assert places.nearest(-50, -130) is None


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("Cambridge", "ambiguous"),
        ("Ballia", "ambiguous"),
        ("Xyzzypur", "invalid"),
        ("Kerala", "incomplete"),
    ],
)
def test_says_why_text_is_not_one_place(places, typed, status):
    assert places.resolve(typed).status == status


def test_threads_share_an_index(places):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: places.suggest("pun")[0].name, range(40))) == {"Pune"}


def test_an_interrupted_build_leaves_nothing_behind(tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_index(tmp_path / "places.sqlite3", interrupt)
    assert not index_is_current(tmp_path / "places.sqlite3")
    assert list(tmp_path.iterdir()) == []


def test_coordinates():
    assert parse_coordinates("33°52'S 151°12'E") == pytest.approx((-33.8667, 151.2), abs=1e-3)
    assert parse_coordinates("Pune") is None
    assert place_at(27.7, 85.3).zone == "Asia/Kathmandu"
    with pytest.raises(InvalidBirth):
        parse_coordinates("28N75 77E13")


@pytest.mark.parametrize("typed", ["+05:30", "5.5", "5.30", "+0530", "UTC +5:30", "ist"])
def test_reads_an_offset(typed):
    assert format_offset(parse_offset(typed)) == "+05:30"


@pytest.mark.parametrize("typed", ["", "+17", "5:75", "soon"])
def test_refuses_an_impossible_offset(typed):
    with pytest.raises(InvalidBirth):
        parse_offset(typed)


def test_zones_come_from_the_tzdata_package_alone():
    # A system database with the "backzone" file says +02:00.
    assert zone("Europe/Oslo").utcoffset(dt.datetime(1960, 7, 1)) == dt.timedelta(hours=1)
    with pytest.raises(InvalidBirth):
        zone("Mars/Olympus")


@pytest.mark.parametrize(
    ("town", "when", "doubt", "offsets"),
    [
        ("Mumbai", "1943-06-01 09:00", "two_clocks", ["+06:30", "+04:51"]),
        ("Mumbai", "1956-06-01 09:00", None, ["+05:30"]),
        ("Kolkata", "1948-06-01 09:00", "two_clocks", ["+05:30", "+05:53"]),
        ("Pune", "1900-06-01 09:00", None, ["+04:55:25"]),
        ("Manila", "1840-06-01 09:00", None, ["-15:56:04"]),
        ("London", "2002-10-27 01:20", "repeated", ["+01:00", "+00:00"]),
        ("Dallas", "1960-07-01 09:00", "summer", ["-05:00", "-06:00"]),
        ("Dallas", "1943-07-01 09:00", None, ["-05:00"]),
        ("Chicago", "1960-07-01 09:00", None, ["-05:00"]),
        ("Oslo", "1960-07-01 09:00", "doubtful", ["+01:00"]),
    ],
)
def test_finds_the_clocks_in_force(places, town, when, doubt, offsets):
    local = dt.datetime.fromisoformat(when)
    clocks = clocks_for(places.resolve(town), local.date(), local.time())
    assert (clocks.doubt, [format_offset(c.offset) for c in clocks.options]) == (doubt, offsets)


@pytest.fixture
def search():
    """Search a loopback server that gives the status and body it is told to."""
    answer = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(answer["status"])
            self.end_headers()
            self.wfile.write(json.dumps(answer["body"]).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def ask(service, body, status=200):
            answer.update(status=status, body=body)
            domain = f"127.0.0.1:{server.server_port}"
            return search_online("Piplantri", service=service, domain=domain, scheme="http")

        yield ask
        server.shutdown()


REGION = {"county": "Rajsamand", "state": "Rajasthan", "country": "India"}
PHOTON = {"geometry": {"coordinates": [73.8, 25.1]}, "properties": {"name": "Piplantri", **REGION}}
NOMINATIM = {"lat": "25.1", "lon": "73.8", "display_name": "Piplantri, India", "address": REGION}


@pytest.mark.parametrize(
    ("service", "body"), [("photon", {"features": [PHOTON]}), ("nominatim", [NOMINATIM])]
)
def test_finds_a_village_online(search, service, body):
    (place,) = search(service, body)
    assert place.label == "Piplantri, Rajsamand, Rajasthan, India"
    assert (place.lat, place.lon, place.zone) == (25.1, 73.8, "Asia/Kolkata")


def test_a_shop_or_a_road_is_no_birthplace(search):
    shop = PHOTON | {"properties": PHOTON["properties"] | {"osm_value": "bakery"}}
    assert search("photon", {"features": [shop]}) == []
    roads = [NOMINATIM | {"addresstype": "road"}, NOMINATIM | {"addresstype": "village"}]
    assert len(search("nominatim", roads)) == 1


def test_no_results_is_not_a_failure(search):
    assert search("photon", {"features": []}) == search("nominatim", []) == []


@pytest.mark.parametrize(("body", "status"), [({}, 429), ({}, 503), ({"message": "busy"}, 200)])
def test_a_failing_service_is_reported(search, body, status):
    with pytest.raises(SearchUnavailable):
        search("photon", body, status)


@pytest.mark.parametrize("name", ["Hardoi", "Bijnor", "Barabanki", "Kurukshetra", "Kottayam"])
def test_a_district_s_own_town_is_not_confused_with_the_others_in_it(places, name):
    assert places.resolve(name).name == name
