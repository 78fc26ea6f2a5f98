import textwrap
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kenmore.circus.domains.domain import load_domain
from kenmore.english.batch import join, read_batch
from kenmore.resolvers.coreference.entities import find_entities
from kenmore.resolvers.resolution import analyze

STORY = (
    "Acme Widget Corp said it will buy Brill Tools Inc, a maker of drills. Acme expects to close "
    "the deal in May, the company said. Its chairman, Peter Novak, said he was pleased with Brill."
)


def entities(*texts, domain=None, chosen=None):
    """Each entity's mentions, in order, under its best one."""
    batch = read_batch(texts)
    analysis = analyze(batch, load_domain(domain), chosen and chosen(batch))
    first, best = find_entities(batch, analysis)
    starts = batch.tokens["start"][analysis.phrases["body"]]
    ends = batch.tokens["end"][analysis.phrases["stop"] - 1]
    text, members = join(texts), defaultdict(list)
    words = [" ".join(text[start:end].split()) for start, end in zip(starts, ends, strict=True)]
    for phrase, entity in enumerate(first):
        members[entity].append(words[phrase])
    return [(words[best[entity]], mentions) for entity, mentions in members.items()]


def best_of(text, mention):
    """The best mention for the last phrase that is spelled so."""
    return [best for best, mentions in entities(text) if mention in mentions][-1]


@pytest.mark.parametrize(
    ("text", "mention", "best"),
    [
        ("Acme Widget Corp rose. Traders bought Acme.", "Acme", "Acme Widget Corp"),
        ("Acme Widget Corp rose. Traders like Acme Widget.", "Acme Widget", "Acme Widget Corp"),
        ("Acme Corp rose. Traders like Acme Corporation.", "Acme Corp", "Acme Corporation"),
        ("Acme Widget Corp (AWC) rose. Traders bought AWC.", "AWC", "Acme Widget Corp"),
        ("Trans Andean Airlines grew. Pilots like TAA.", "TAA", "Trans Andean Airlines"),
        ("Acme Widget Corp, known as Widgetco, rose.", "Widgetco", "Acme Widget Corp"),
        ("Acme to buy Brill\n\nAcme Widget Corp agreed to the deal.", "Acme", "Acme Widget Corp"),
        ("Peter Novak resigned. Workers praised Mr. Novak.", "Mr. Novak", "Peter Novak"),
        ("Gen. Novak left. Troops cheered Peter Novak.", "Gen. Novak", "Peter Novak"),
        ("Peter Novak, the mayor, resigned.", "the mayor", "Peter Novak"),
        ("Brill Tools Inc is a maker of drills.", "a maker", "Brill Tools Inc"),
        ("They bought Brill Inc of Ohio, a private company.", "a private company", "Brill Inc"),
        ("Maria Lopez met Peter Novak. She was late.", "She", "Maria Lopez"),
        ("Maria Lopez met Peter Novak and thanked him.", "him", "Peter Novak"),
        ("The rebels attacked a town. They fled at dawn.", "They", "The rebels"),
        ("A powerful bomb exploded. The bomb wrecked a bus.", "The bomb", "A powerful bomb"),
        ("Acme Corp said it bought Brill Inc. The price was fair, it said.", "it", "Acme Corp"),
        (
            "THE POPULAR LIBERATION ARMY [EPL] ATTACKED A TOWN. TROOPS PURSUED THE EPL.",
            "THE EPL",
            "THE POPULAR LIBERATION ARMY",
        ),
        (
            "He developed toxic epidermal necrolysis (TEN). Steroids relieved the TEN.",
            "the TEN",
            "toxic epidermal necrolysis",
        ),
        ("She was given carbamazepine (CBZ) for a year.", "CBZ", "carbamazepine"),
    ],
)
def test_a_mention_leads_to_the_fullest_of_its_entity(text, mention, best):
    assert best_of(text, mention) == best


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("Acme Corp sold its unit, Acme Finance Corp, today.", "Acme Corp", "Acme Finance Corp"),
        ("Acme Corp sold Acme Finance Corp today. Acme rose.", "Acme", "Acme Finance Corp"),
        ("Acme Corp's unit, Acme Finance Corp, closed. Acme rose.", "Acme", "Acme Finance Corp"),
        ("Acme sold its unit, Acme Finance Corp, today.", "Acme", "Acme Finance Corp"),
        ("They sued Acme Finance Corp, a unit of Acme.", "Acme", "Acme Finance Corp"),
        ("Lee was made head of Acme Corp, and general manager.", "Acme Corp", "general manager"),
        ("Acme Corp sued Acme Ltd.", "Acme Corp", "Acme Ltd."),
        ("Acme Oil Corp sued Acme Gas Corp today. Acme rose.", "Acme", "Acme Oil Corp"),
        ("Acme Oil Corp sued Acme Gas Corp today. Acme rose.", "Acme", "Acme Gas Corp"),
        ("First National Bank sued First Union Co today.", "First National Bank", "First Union Co"),
        ("Peter Novak met Paul Novak. Novak left.", "Peter Novak", "Paul Novak"),
        ("Peter Novak met Paul Novak. Novak left.", "Novak", "Paul Novak"),
        ("Peter Novak died. Friends visited Mrs. Novak.", "Peter Novak", "Mrs. Novak"),
        ("Boston Cable Corp opened a plant in Boston.", "Boston Cable Corp", "Boston"),
        ("They flew to Portland, Maine, on Monday.", "Portland", "Maine"),
        ("Peter Novak is not the mayor.", "Peter Novak", "the mayor"),
        ("Peter Novak saw him.", "Peter Novak", "him"),
        ("Acme Corp and Brill Inc said they will merge.", "Acme Corp", "they"),
        ("A red car stopped. The blue car sped on.", "A red car", "The blue car"),
        ("They killed two priests, Juan Mora and Luis Paz.", "two priests", "Juan Mora"),
    ],
)
def test_different_things_stay_apart(text, one, other):
    groups = [mentions for _, mentions in entities(text)]
    assert any(one in group for group in groups) and any(other in group for group in groups)
    assert not any(one in group and other in group for group in groups)


def test_names_that_differ_only_after_of_stay_apart():
    found = entities("The Bank of Spain sued the Bank of Italy.")
    assert [len(mentions) for best, mentions in found if best.endswith("Bank")] == [1, 1]


@pytest.mark.parametrize("layout", [str, str.upper, lambda text: textwrap.fill(text, 24)])
@pytest.mark.parametrize("domain", [None, "joint-ventures"])
def test_letter_case_line_breaks_and_domains_change_nothing(layout, domain):
    found = entities(layout(STORY), domain=domain)
    assert {best.lower(): [m.lower() for m in ms] for best, ms in found if len(ms) > 1} == {
        "acme widget corp": ["acme widget corp", "it", "acme", "the company"],
        "brill tools inc": ["brill tools inc", "a maker", "brill"],
        "peter novak": ["its chairman", "peter novak", "he"],
    }


def test_a_document_has_the_same_entities_in_any_batch():
    texts = [STORY, "", "It said Acme rose. He agreed.", "(AWC) fell", STORY]
    assert entities(*texts) == [entity for text in texts for entity in entities(text)]


def test_sentences_that_were_not_parsed_are_passed_over():
    text = "Acme Widget Corp rose. Brill Inc fell. Traders bought Acme."
    found = entities(text, chosen=lambda _: np.array([True, False, True]))
    assert ("Acme Widget Corp", ["Acme Widget Corp", "Acme"]) in found
    assert entities(text, chosen=lambda _: np.zeros(3, bool)) == []


def test_a_name_is_one_entity_throughout_a_long_document():
    others = " ".join(f"Firm{number} Inc rose." for number in range(2000))
    found = dict(entities(f"Acme Corp fell. {others} Acme Corp rose."))
    assert found["Acme Corp"] == ["Acme Corp"] * 2
    assert found["Firm7 Inc"] == ["Firm7 Inc"]


WORDS = "Acme Corp Novak Mr. AWC ( ) , . 's of and it he they said the company is a".split()


@settings(deadline=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join), max_size=4))
def test_any_texts_give_entities_that_lie_within_their_documents(texts):
    batch = read_batch(texts)
    analysis = analyze(batch, load_domain(None))
    first, best = find_entities(batch, analysis)
    starts = batch.tokens["start"][analysis.phrases["head"]]
    documents = batch.origins.searchsorted(starts, "right")
    assert (first <= np.arange(len(first))).all()
    assert (first[best] == first).all() and (best[first] == best).all()
    assert (documents[first] == documents).all()
    assert entities(*texts) == [entity for text in texts for entity in entities(text)]
