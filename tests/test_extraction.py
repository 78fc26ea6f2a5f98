import itertools
import math
import random

import pytest

import kenmore
from kenmore.extraction.informed import InformedVote
from kenmore.extraction.scoring import Counts


def cast(event):
    return {role: [filler.text for filler in fillers] for role, fillers in event.roles.items()}


@pytest.fixture(scope="module")
def extractor(example_file):
    return kenmore.train(example_file)


@pytest.fixture(scope="module")
def incidents():
    """Thefts and fires, alone or two to a text, and texts with neither."""
    chance = random.Random(0)
    thieves = ["A cashier", "Two teenagers", "A courier", "Masked men", "A tenant", "A guard"]
    goods = ["copper cable", "laptops", "a gold watch", "diesel", "bicycles", "power tools"]
    places = ["a warehouse", "the old mill", "a bakery", "two barns", "a school", "the depot"]
    other = ["Prices fell in March.", "The council met on Monday.", "Rain delayed the match."]

    def story():
        if chance.random() < 0.5:
            place = chance.choice(places)
            return f"A fire destroyed {place} overnight.", {
                "type": "fire",
                "roles": {"site": place},
            }
        thief, loot = chance.choice(thieves), chance.choice(goods)
        roles = {"thief": thief, "loot": loot}
        return f"{thief} stole {loot} on Friday.", {"type": "theft", "roles": roles}

    rows = []
    for number in range(120):
        stories = [story() for _ in range(number % 3)]
        text = " ".join([*(sentence for sentence, _ in stories), chance.choice(other)])
        rows.append({"text": text, "events": [event for _, event in stories]})
    return rows


def test_it_finds_who_did_what_in_a_new_text(extractor):
    text = "Winter Foods formed a joint venture with Prakasam Agro to make snacks in India."
    (event,) = extractor.extract(text).events
    assert (event.type, event.status, event.evidence[0].text) == ("tie-up", "asserted", text)
    assert cast(event) == {
        "partner": ["Winter Foods", "Prakasam Agro"],
        "location": ["India"],
        "product": ["snacks"],
    }


def test_unrelated_and_empty_texts_have_no_event(extractor, new_texts):
    results = extractor.extract([new_texts[3], "", " \n", "?!", "😀"])
    assert [result.events for result in results] == [[]] * 5


def test_every_filler_has_its_span_its_pattern_and_precedents(extractor, rows, new_texts):
    texts = ["😀\r\n" + text for text in new_texts]
    training = {row["id"]: row["text"] for row in rows}
    fillers = [
        (text, filler)
        for text, result in zip(texts, extractor.extract(texts), strict=True)
        for event in result.events
        for fillers in event.roles.values()
        for filler in fillers
    ]
    assert len(fillers) > 12
    for text, filler in fillers:
        for span in (filler, filler.match, *filler.mentions):
            assert text[span.start : span.end] == span.text != ""
        assert filler.pattern and 0 < filler.right <= filler.total and filler.precedents
        assert all(precedent.text in training[precedent.id] for precedent in filler.precedents)


def test_a_pattern_s_record_counts_its_right_and_wrong_matches():
    names = "Acme Borealis Cobalt Dunmore Elgin Fenwick Garnet Halden".split()
    rows = [
        {"text": f"{name} was fined on Monday.", "events": [{"roles": {"firm": name}}] * (n < 6)}
        for n, name in enumerate(names)
    ]
    rows += [{"text": f"{name} opened a shop.", "events": []} for name in names]
    (pattern,) = [entry for entry in kenmore.train(rows).patterns("firm") if entry.node]
    assert (pattern.pattern, pattern.relevant, pattern.total) == ("<subject> was fined", 6, 8)
    assert pattern.node["slots"] == {"firm": "subject"}
    assert [(e.label, e.text) for e in pattern.examples[:1]] == [("Acme", rows[0]["text"])]


def test_one_entity_is_reported_once_by_its_fullest_name(extractor, new_texts):
    first, second = (extractor.extract(new_texts[n]).events[0] for n in (0, 2))
    assert cast(first)["partner"] == ["Marrowdale Plastics", "Senkawa Chemical"]
    assert {"it", "Marrowdale"} < {m.text for m in first.roles["partner"][0].mentions}
    assert cast(second)["partner"] == ["Eskdale Power", "Nuvarra Energia"]


@pytest.mark.parametrize("joint", [". Separately, ", ", and "])
def test_two_events_keep_their_own_fillers(extractor, joint):
    text = (
        "Acme Steel formed a joint venture with Borealis Metals to make wire in Peru"
        f"{joint}Cobalt Foods formed a joint venture with Dunmore Dairy to produce cheese in Chile."
    )
    assert [cast(event) for event in extractor.extract(text).events] == [
        {"partner": ["Acme Steel", "Borealis Metals"], "location": ["Peru"], "product": ["wire"]},
        {
            "partner": ["Cobalt Foods", "Dunmore Dairy"],
            "location": ["Chile"],
            "product": ["cheese"],
        },
    ]


@pytest.mark.parametrize(
    ("verb", "status"),
    [("formed", "asserted"), ("did not form", "negated"), ("may form", "uncertain")],
)
def test_an_event_has_the_status_of_its_own_words(extractor, verb, status):
    text = f"Acme Steel and Borealis Metals {verb} a joint venture to make wire in Peru."
    assert [event.status for event in extractor.extract(text).events] == [status]


def test_events_are_typed(incidents):
    model = kenmore.train(incidents)
    events = model.extract("A driver stole cement on Sunday. A fire destroyed a hotel.").events
    assert [(event.type, cast(event)) for event in events] == [
        ("theft", {"thief": ["A driver"], "loot": ["cement"]}),
        ("fire", {"site": ["a hotel"]}),
    ]
    assert model.filter is None
    with pytest.raises(kenmore.DataError, match="extract but not classify"):
        model.classify("A fire.")


@pytest.mark.parametrize("whole", [True, False])
def test_spans_are_as_long_as_the_answers_were(whole):
    def parts(organ, drug):
        return f"{drug} caused swelling of the {organ} in May.", f"swelling of the {organ}"

    pairs = itertools.product(
        "liver hand face knee throat".split(), "Aspirin Codeine Iodine".split()
    )
    rows = [
        {"text": text, "effect": effect if whole else "swelling"}
        for text, effect in itertools.starmap(parts, pairs)
    ]
    text, effect = parts("ankle", "Lithium")
    (event,) = kenmore.train(rows, role=["effect"]).extract(text).events
    assert cast(event) == {"effect": [effect if whole else "swelling"]}


def test_a_result_does_not_depend_on_its_batch(extractor, rows, new_texts):
    texts = new_texts + [row["text"] for row in rows[:40]]
    together = [result.events for result in extractor.extract(texts)]
    assert together == [extractor.extract(text).events for text in texts]


def test_a_saved_model_extracts_the_same(extractor, new_texts, tmp_path):
    extractor.save(tmp_path / "model")
    again = kenmore.load(tmp_path / "model")
    assert again.extract(new_texts) == extractor.extract(new_texts)
    assert (again.patterns("partner"), again.summary) == (
        extractor.patterns("partner"),
        extractor.summary,
    )


def test_a_precision_moves_doubtful_fillers_to_review(extractor, example_file, rows):
    def found(model, band):
        events = [
            e for result in model.extract([r["text"][:-20] for r in rows]) for e in result.events
        ]
        return [f.score for event in events for some in getattr(event, band).values() for f in some]

    strict = kenmore.train(example_file, precision=0.88)
    assert found(extractor, "review") == []
    assert max(found(strict, "review")) < min(found(strict, "roles"))
    assert sorted(found(strict, "review") + found(strict, "roles")) == sorted(
        found(extractor, "roles")
    )


def test_the_precision_holds_on_new_documents(rows):
    def precision(**options):
        models = (kenmore.train(rows[:n] + rows[n + 50 :], **options) for n in (0, 50, 100))
        scores = [kenmore.evaluate(m, rows[50 * n :][:50]).extraction for n, m in enumerate(models)]
        return Counts.total(each.fillers for each in scores).precision

    assert precision(precision=0.88) >= 0.88 > precision()


@pytest.fixture(scope="module")
def recalls():
    makers = ["Acme Toys", "Borealis", "Cobalt Foods", "Dunmore Corp", "Elgin", "Fenwick Tools"]
    pairs = itertools.product(makers, ["lamps", "cots", "kettles", "drills"], ["fire", "choking"])
    told = [
        (
            f"{maker} recalled {product} because of {hazard}.",
            {"maker": maker, "product": product, "hazard": hazard},
        )
        for maker, product, hazard in pairs
    ]
    rows = [{"text": text, "events": [{"roles": roles}]} for text, roles in told]
    for (first, one), (second, other) in zip(told, told[11:], strict=False):
        rows.append({"text": f"{first} {second}", "events": [{"roles": one}, {"roles": other}]})
    return kenmore.train(rows)


def test_like_names_stay_apart_and_a_shared_filler_is_found_in_each_event(recalls):
    text = " ".join(
        f"{maker} recalled {product} because of fire."
        for maker, product in [("Virginia Foods", "lamps"), ("West Virginia Foods", "taps")]
    )
    events = recalls.extract(text).events
    assert [cast(event)["maker"] for event in events] == [
        ["Virginia Foods"],
        ["West Virginia Foods"],
    ]
    assert [e.roles["hazard"][0].start for e in events] == [text.index("fire"), text.rindex("fire")]


def test_a_denial_is_no_part_of_an_asserted_event(recalls):
    text = "Zeta Corp recalled lamps because of fire. Zeta Corp did not recall kettles."
    found = [(event.status, cast(event)["product"][-1]) for event in recalls.extract(text).events]
    assert found == [("asserted", "lamps"), ("negated", "kettles")]


def test_a_filler_lists_only_its_nearest_mentions(recalls):
    events = recalls.extract("Zeta Corp recalled lamps because of fire. " * 200).events
    assert max(len(filler.mentions) for e in events for _, filler, _ in e.fillers()) == 20


def test_a_corrected_table_can_strike_out_an_event():
    row = {"text": "Acme was fined.", "type": "fine", "status": "", "score": "", "firm": "Acme"}
    row |= {"sentence": "", "patterns": "", "precedent": ""}
    assert [d.answers for d in kenmore.read([row | {"type": "none"}], labelled=True)] == [()]


@pytest.mark.parametrize(("review", "firms"), [("firm: {} (0.41)", 2), ("", 1)])
def test_fillers_left_for_review_are_not_learned_as_wrong(review, firms):
    names = "Acme Borealis Cobalt Dunmore Elgin Fenwick".split()
    rows = [
        {"text": f"{a} was fined. {b} was fined.", "firm": a, "for review": review.format(b)}
        for a, b in itertools.permutations(names, 2)
    ]
    events = (
        kenmore.train(rows, role=["firm"]).extract("Garnet was fined. Halden was fined.").events
    )
    assert sum(len(event.roles["firm"]) for event in events) == firms


def test_a_role_that_a_sheet_has_no_column_for_is_not_measured(recalls):
    rows = [
        {"text": f"{m} recalled cots because of fire.", "maker": m, "event type": "recall"}
        for m in ("Garnet", "Halden")
    ]
    result = kenmore.evaluate(recalls, rows)
    assert (result.extraction.fillers.f1, result.extraction.templates.f1) == (1, 1)
    assert 'Not measured, for want of a column: "product" and "hazard".' in result.notes


def test_a_precision_that_cannot_be_vouched_for_reports_no_filler(example_file, new_texts):
    model = kenmore.train(example_file, precision=0.999)
    (event,) = model.extract(new_texts[0]).events
    assert not event.roles and "partner" in event.review
    assert "every filler will be left for review" in str(model.summary)


def test_answers_add_to_the_vote_and_its_evidence_still_adds_up(extractor, rows, new_texts):
    plain = kenmore.train([row["text"] for row in rows], [row["label"] for row in rows])
    assert isinstance(extractor.filter.method, InformedVote)
    ours, theirs = (m.filter.method.read(new_texts[:1]).scores[0, 0] for m in (extractor, plain))
    assert ours > theirs
    prediction = extractor.classify(new_texts[0], evidence=99)
    total = prediction.bias + sum(item.weight for item in prediction.evidence)
    assert 1 / (1 + math.exp(-total)) == pytest.approx(prediction.score, abs=1e-5)


def test_answers_that_are_nowhere_in_the_text_leave_the_filter(rows):
    coded = [row | {"events": [{"roles": {"code": "ZX-81"}}] * bool(row["events"])} for row in rows]
    model = kenmore.train(coded)
    assert model.filter and not model.extractor
    assert 'The first is "ZX-81" (row 3)' in str(model.summary)
    with pytest.raises(kenmore.DataError, match="No answer was found"):
        kenmore.train([{"text": row["text"], "events": row["events"]} for row in coded])


@pytest.mark.parametrize("count", [1, 2, 4])
def test_a_handful_of_answers_is_enough_to_train(count):
    names = "Acme Borealis Cobalt Dunmore".split()[:count]
    rows = [{"text": f"{name} was fined.", "firm": name} for name in names]
    (event,) = kenmore.train(rows, role=["firm"]).extract("Elgin was fined.").events
    assert cast(event) == {"firm": ["Elgin"]}
