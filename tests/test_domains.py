import tomllib

import pytest
from outlines import frames

import kenmore
from kenmore.autoslog.matches import match
from kenmore.circus.domains.domain import load_domain
from kenmore.english.batch import read_batch

CLASSES = """
[classes.human]
covers = "person"
[classes.rebel]
parent = "human"
words = ["guerrilla", "Shining Path"]
[classes.official]
parent = "human"
words = ["mayor", "head of state"]
"""


def node(triggers, *lines):
    return "\n".join([CLASSES, "[[node]]", 'concept = "c"', f"triggers = {triggers!r}", *lines])


@pytest.mark.parametrize(
    ("triggers", "condition", "fires", "does_not"),
    [
        ("shoot", 'voice = "passive"', "He was shot.", "He shot a deer."),
        ("shoot", 'form = "infinitive"', "He tried to shoot.", "He shot a deer."),
        ("shoot", 'form = "gerund"', "He began shooting deer.", "He was shooting deer."),
        ("shoot", 'followed_by = "dead"', "He was shot dead.", "He was shot twice."),
        ("shoot", 'governor = "threaten"', "He threatened to shoot.", "He wanted to shoot."),
        ("bomb", 'part = "noun"', "A bomb exploded.", "They bomb cities."),
        ("bomb", 'part = "noun"\npreceded_by = "car"', "A car bomb exploded.", "A bomb exploded."),
        ("bomb", 'part = "noun"\nmodifier = true', "A bomb attack failed.", "An attack failed."),
        ("bomb", 'part = "noun"', "Two bombs exploded.", "A bomb attack failed."),
        ("dead", 'part = "adjective"\nvoice = "passive"', "He was found dead.", "He is dead."),
        ("car bomb", 'part = "noun"', "Two car bombs exploded.", "Two bombs exploded."),
        ("breach of contract", 'part = "noun"', "It was a breach of contract.", "It was a breach."),
        (
            "die",
            'slots.why = "pp:because of"\nneeds = "why"',
            "He died because of it.",
            "He died of it.",
        ),
        (
            "quit",
            'slots.when = "pp:following"\nneeds = "when"',
            "He quit following the defeat.",
            "He quit.",
        ),
        ("blow up", "", "They blew it up.", "The wind blew."),
        ("blow up", "", "They blew up a bridge.", "They blew a fuse."),
        (
            "place",
            'when.subject = "weapon"',
            "A rifle was placed there.",
            "A vase was placed there.",
        ),
        ("flee", 'slots.to = "pp:to"\nneeds = "to"', "He fled to Peru.", "He fled from Peru."),
    ],
)
def test_triggers_and_enabling_conditions(domain, triggers, condition, fires, does_not):
    path = domain(node(triggers, condition))
    assert [len(frames(text, path)) for text in (fires, does_not)] == [1, 0]


def test_the_killing_of_x_by_y(domain):
    path = domain(node("killing", 'part = "noun"', 'slots = {victim = "pp:of", killer = "pp:by"}'))
    slots = {"victim": ["two priests"], "killer": ["guerrillas"]}
    assert frames("The killing of two priests by guerrillas shocked us.", path) == [("c", slots)]
    assert frames("The killing was condemned by the mayor.", path) == [("c", {})]


def test_hard_constraints_sort_the_members_of_a_buffer(domain):
    slots = (
        'slots.victim = {from = "object", require = "human"}',
        'slots.target = {from = "object", exclude = "human"}',
    )
    found = frames("They attacked the mayor and a bus.", domain(node("attack", *slots)))
    assert found == [("c", {"victim": ["the mayor"], "target": ["a bus"]})]


def test_a_soft_constraint_chooses_but_does_not_block(domain):
    path = domain(node("kill", 'slots.killer = {from = "pp:by", prefer = "rebel"}'))
    assert frames("He was killed by mistake by guerrillas.", path) == [
        ("c", {"killer": ["guerrillas"]})
    ]
    assert frames("He was killed by a neighbour.", path) == [("c", {"killer": ["a neighbour"]})]


def test_shared_slots_and_the_lb_buffer(domain):
    source = '[slots]\nday = {from = "time"}\n' + node(
        "threaten", 'slots = {deed = "clause", act = "self"}'
    )
    slots = {"deed": ["to leave"], "act": ["threatened"], "day": ["Yesterday"]}
    assert frames("Yesterday he threatened to leave.", domain(source)) == [("c", slots)]


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        ("A teacher", ("human",)),
        ("Two guerrillas", ("rebel", "human")),
        ("A guerrilla leader", ("rebel", "human")),
        ("A group of guerrillas", ("rebel", "human")),
        ("The Shining Path", ("rebel", "human")),
        ("The head of state", ("official", "human")),
        ("Mayor Ortega", ("official", "human")),
        ("The guerrilla war", ("act",)),
    ],
)
def test_a_domains_classes(domain, subject, expected):
    (clause,) = kenmore.parse(f"{subject} disappeared.", domain=domain(CLASSES)).clauses
    classes = clause.subject[0].classes
    assert classes == expected if "human" in expected else classes[-1:] == expected


@pytest.mark.parametrize(
    ("source", "place", "advice"),
    [
        ("[[node]\n", "line 1", "not valid TOML"),
        (node("a", 'voise = "active"'), "line 14", 'Did you mean "voice"'),
        (node("a", 'voice = "middle"'), "line 14", "Choose from active, passive"),
        (node("a", "", "[node.slots]", 'who = "subjet"'), "line 16", 'Did you mean "subject"'),
        (node("a", 'slots.who = "by"'), "line 14", "pp:by"),
        (node("a", 'slots.who = {from = "subject", require = "rebl"}'), "line 14", '"rebel"'),
        (node("a", 'needs = "who"'), "line 14", 'no slot "who"'),
        (node("a", "[[node]]", 'triggers = "b"'), "line 14", '"concept"'),
        (
            node("a", "[[node]]", 'concept = "c"', "[[node]]", 'triggers = "b"'),
            "line 14",
            '"triggers"',
        ),
        (node("sign, buy"), "line 13", "its own quotes"),
        ("[slots]\nplayre = {}" + node("a", 'slots.player = "object"'), "line 2", '"player"'),
        ("# Nothing yet.", "", "is empty"),
        (node([3]), "line 13", "text in quotes"),
        ('[node]\nconcept = "c"', "line 1", "double brackets"),
        ('[classes.a]\nparent = "b"\n[classes.b]\nparent = "a"', "line 2", "circle"),
        (
            CLASSES + '[classes.other]\nwords = ["Mayor"]',
            "line 11",
            'already in the class "official"',
        ),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_place(domain, source, place, advice):
    with pytest.raises(kenmore.DataError) as error:
        kenmore.parse("Text.", domain=domain(source))
    assert all(part in str(error.value) for part in ("domain.toml", place, advice))


def test_an_unknown_domain_lists_the_bundled_ones():
    with pytest.raises(kenmore.DataError, match="joint-ventures, terrorism"):
        kenmore.parse("Text.", domain="terorism")


def test_an_exported_dictionary_fires_wherever_its_patterns_did(model, rows, tmp_path):
    model.export_patterns(tmp_path / "all.toml")
    exported = load_domain(tmp_path / "all.toml")
    matched = match(read_batch([row["text"] for row in rows]), exported)
    texts = {node.name: set() for node in exported.definitions.nodes}
    for number, sentence in matched.analysis.frames[["node", "sentence"]].tolist():
        texts[exported.definitions.nodes[number].name].add(
            matched.batch.sentences["document"][sentence]
        )
    listed = [pattern for pattern in model.patterns() if pattern.node["name"] in texts]
    assert len(listed) > 100
    assert [p.pattern for p in listed if len(texts[p.node["name"]]) < p.total] == []


@pytest.mark.parametrize("method", ["vote", "augmented", "cases"])
def test_a_pruned_dictionary_is_the_only_source_of_patterns(model, rows, tmp_path, method):
    model.export_patterns(path := tmp_path / "few.toml", top=4)
    path.write_text("[[node]]".join(path.read_text("utf-8").split("[[node]]")[:-1]), "utf-8")
    kept = {node["name"] for node in tomllib.loads(path.read_text("utf-8"))["node"]}
    kenmore.train(rows, domain=path, method=method).save(tmp_path / "model")
    path.unlink()
    pruned = kenmore.load(tmp_path / "model")
    assert {pattern.node["name"] for pattern in pruned.patterns()} == kept
    assert pruned.classify("Acme formed a joint venture with Borealis.").evidence[0].weight > 0


def test_a_slot_can_take_all_its_buffers(domain):
    slot = 'slots.party = {from = ["subject", "pp:with"], all = true}'
    path = domain(node("merge", slot, 'needs = "party"'))
    assert frames("Acme merged with a bank.", path) == [("c", {"party": ["Acme", "a bank"]})]
    assert frames("Merge!", path) == []


def test_a_class_can_extend_the_general_one_that_it_hides(domain):
    path = domain('[classes.food]\nparent = "food"\nwords = ["gadget"]')
    assert kenmore.parse("He ate a gadget.", domain=path).clauses[0].object[0].classes == (
        "food",
        "food",
    )


def test_a_spelling_and_a_lemma_both_fire_and_only_the_longest_trigger_does(domain):
    triggers = {"lemma": ["sign"], "spelling": ["signed"], "both": ["sign", "signed"]}
    triggers |= {"short": ["give up"], "long": ["give up on"]}
    path = domain(
        "".join(f'[[node]]\nconcept = "{c}"\ntriggers = {t}\n' for c, t in triggers.items())
    )
    assert sorted(c for c, _ in frames("They signed him.", path)) == ["both", "lemma", "spelling"]
    assert frames("They gave up on him.", path) == [("long", {})]
