import pytest

import kenmore

# The word in question is starred.
CASES = {
    "negated": [
        "No civilians were *killed.",
        "It denied that it had *bought the firm.",
        "Neither the army nor the police *killed him.",
        "He *killed neither the mayor nor the judge.",
        "They stopped the men from *bombing it.",
        "They never *killed him.",
        "Nobody was hurt or *killed.",
        "They failed to *bomb it.",
        "He left without *killing anyone.",
        "There was no evidence of a *rash.",
        "The firm has no plans to *buy it.",
        "Police ruled out a *bomb.",
        "Didn't I say so? They didn't *buy it.",
    ],
    "uncertain": [
        "He might be *killed.",
        "They threatened to *bomb the embassy.",
        "If you *get a rash, call us.",
        "If you get a *rash, call us.",
        "Police cannot rule out a *bomb.",
        "It did not deny that it had *bought the firm.",
        "They accused him of *killing the judge.",
        "Police found a suspected *bomb.",
        "Was he *killed?",
        "“Did the rebels *kill the mayor?”",
        "If the firm sells the plant and it *buys the bank, we will leave.",
    ],
    "asserted": [
        "They not only *killed the mayor but also burned his house.",
        "Police said that rebels *killed him.",
        "No fewer than 20 people were *killed.",
        "The No. 2 carmaker *bought the bank.",
        "He *bought a no-frills airline.",
        "Not surprisingly, the rebels *killed him.",
        "There is no doubt that rebels *killed him.",
        "Rebels *killed the mayor, but did they burn the bank?",
        "He was not hurt but *killed.",
        "The *bomb did not explode.",
        "He did not flee and was *killed.",
        "They did not know that he had *bought it.",
        "Nobody knew the man who was *killed.",
        "In May rebels *killed him.",
    ],
}
NODE = """
[[node]]
concept = "event"
triggers = ["kill", "buy", "bomb", "get", "rash"]
part = ["verb", "noun"]
"""


@pytest.mark.parametrize("recase", [str, str.upper])
@pytest.mark.parametrize(("status", "text"), [(s, t) for s in CASES for t in CASES[s]])
def test_a_frames_status(domain, status, text, recase):
    parse = kenmore.parse(recase(text.replace("*", "")), domain=domain(NODE))
    assert [f.status for f in parse.frames if f.trigger.head == text.index("*")] == [status]


@pytest.mark.parametrize("with_domain", [False, True])
@pytest.mark.parametrize("method", ["vote", "signatures"])
def test_triage_sees_the_difference(domain, method, with_domain):
    people = "mayor judge priest teacher farmer doctor banker driver nurse clerk".split()
    texts = [f"The {p} was killed but did not leave." for p in people]
    texts += [f"The {p} was not killed but did leave." for p in people]
    options = {"method": method, "domain": domain(NODE) if with_domain else None}
    model = kenmore.train(texts, ["yes"] * 10 + ["no"] * 10, **options)
    assert [(p.relevant, p.total) for p in model.patterns() if "killed" in p.pattern] == [(10, 10)]
    found = model.classify(["A pilot was killed.", "No pilot was killed."])
    assert found[0].score > found[1].score


def test_a_status_does_not_depend_on_the_next_document():
    texts = ["They killed none", "Just so.", "It was neither good nor", "Killed the mayor."]
    together = [[clause.status for clause in parse.clauses] for parse in kenmore.parse(texts)]
    assert together == [[clause.status for clause in kenmore.parse(t).clauses] for t in texts]
