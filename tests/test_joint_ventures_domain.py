import tomllib
from collections import Counter

import pytest

import kenmore
from kenmore.circus.domains.domain import load_domain

SOURCE = tomllib.loads(load_domain("joint-ventures").source)

any_case = pytest.mark.parametrize("case", [str, str.upper, str.lower])


def outline(text):
    """Each frame on a line, in lower case."""
    return [
        f"{frame.concept}: "
        + ", ".join(f"{slot}={p.text.lower()}" for slot, ps in frame.slots.items() for p in ps)
        for frame in kenmore.parse(text, domain="joint-ventures").frames
    ]


def test_the_taxonomy_is_the_size_of_the_thesis_tables():
    """Each of the thesis's two counts includes a "nil", which is no class here."""
    parents = Counter(entry.get("parent") for entry in SOURCE["classes"].values())
    assert parents.pop(None) + 1 == 14
    assert parents.total() + 1 == 42
    assert parents == {
        "jv-entity": 5,
        "industry": 5,
        "person-position": 12,
        "facility": 12,
        "human": 2,
        "location": 5,
    }


def test_each_of_the_eleven_concepts_has_a_node():
    assert len(SOURCE["concepts"]) == 11
    assert {node["concept"] for node in SOURCE["node"]} == set(SOURCE["concepts"])


FRAMES = {
    "Halden Corp formed a joint venture with Kisogane Ltd in Thailand on Monday.": (
        "tie-up: partner=halden corp, partner=kisogane ltd, date=monday, location=thailand"
    ),
    "A joint venture was formed by Corvessa Chemicals and Nordhaak Recycling.": (
        "tie-up: company=a joint venture, partner=corvessa chemicals, partner=nordhaak recycling"
    ),
    "Halden Corp teamed up with a bank.": ("tie-up-secondary: partner=halden corp, partner=a bank"),
    "The venture will be called Tosk America LLC.": "tie-up-jv: company=tosk america llc",
    "The venture is capitalized at 40 mln dlrs.": (
        "total-capitalization: company=the venture, capital=40 mln dlrs"
    ),
    "The company will hold 51 pct of the venture.": "ownership-%: owner=the company, share=51 pct",
    "The venture will operate a terminal.": "industry: company=the venture, product=a terminal",
    "It will develop fuel cells.": "industry-research: company=it, product=fuel cells",
    "Apple will produce phones.": "industry-production: company=apple, product=phones",
    "It will sell tractors in Kenya.": (
        "industry-sales: company=it, product=tractors, location=kenya"
    ),
    "It will provide maintenance.": "industry-service: company=it, product=maintenance",
    "It will lease aircraft.": "industry-finance: company=it, product=aircraft",
}


@any_case
@pytest.mark.parametrize("text", FRAMES)
def test_a_sentence_gives_its_frame(text, case):
    assert outline(case(text)) == [FRAMES[text]]


@any_case
def test_only_a_company_produces(case):
    """Both sentences are from Cardie's thesis (1994)."""
    assert outline(case("IBM Japan will produce 2000 laptop computers a month.")) == [
        "industry-production: company=ibm japan, product=2000 laptop computers"
    ]
    assert not outline(case("The new recipe will produce approximately five dozen cookies."))


@any_case
@pytest.mark.parametrize(
    "text",
    ["Halden will hold talks.", "Halden made no decision.", "Halden left the venture in May."],
)
def test_a_near_miss_gives_no_frame(text, case):
    assert not outline(case(text))
