import csv

import pytest

import kenmore
from kenmore.corpus.document import Fill
from kenmore.corpus.formats import muc
from kenmore.errors import DataError

# From Claire Cardie's thesis (1994), section 4.3.2, which quotes it from Jiji Press.
DAIWA = (
    "DAIWA SECURITIES CO. SAID MONDAY ITS HUNGARIAN JOINT VENTURE, DAIWA-MKB, HAS OBTAINED A "
    "SECURITIES BUSINESS LICENSE FROM AUTHORITIES IN THAT COUNTRY. DAIWA-MKB IS THE FIRST "
    "JAPANESE -AFFILIATED BROKERAGE TO RECEIVE THE LICENSE FROM THE STATE SECURITIES SUPERVISION "
    "OF HUNGARY. THE JOINT VENTURE BETWEEN DAIWA AND MAGYAR KUELKERESKEDELMI BANK WILL START "
    "BROKERAGE, DEALING AND UNDERWRITING SERVICES IN EARLY MARCH, TAKING OVER THE HUNGARIAN "
    "FOREIGN TRADE BANK'S MEMBERSHIP OF THE BUDAPEST STOCK EXCHANGE, DAIWA OFFICIALS SAID."
)
HALDEN = (
    "Halden Motor Corp said it has formed a joint venture with Kisogane Industries Ltd to make "
    "diesel engines in Thailand. The venture, Siam Diesel Co, is capitalized at $40 million. "
    "Halden, which makes trucks, will hold 60 percent and Kisogane will own 40 percent."
)
DATELINE = "BOGOTA, 9 JAN 90 (EFE) -- "

any_case = pytest.mark.parametrize("case", [str, str.upper])


def filled(event):
    """The slots that have fills, as a response writes them, in capitals."""
    return {slot: "; ".join(map(str, f)).upper() for slot, f in event.template.items() if f}


def records(text, domain="joint-ventures"):
    return list(map(filled, kenmore.extract(text, domain=domain).events))


def test_the_thesis_sample_gives_the_record_of_figure_4_3():
    services = '"BROKERAGE, DEALING AND UNDERWRITING SERVICES"'
    assert records(DAIWA) == [
        {
            "TIE-UP STATUS": "EXISTING",
            "PARENT: NAME": '"DAIWA SECURITIES CO."; "MAGYAR KUELKERESKEDELMI BANK"',
            "PARENT: ALIASES": '"DAIWA": "DAIWA SECURITIES CO."',
            "PARENT: TYPE": 'COMPANY: "DAIWA SECURITIES CO."; '
            'COMPANY: "MAGYAR KUELKERESKEDELMI BANK"',
            "CHILD: NAME": '"DAIWA-MKB"',
            "CHILD: LOCATION": "HUNGARY (COUNTRY)",
            "PRODUCT/SERVICE": services,
            "INDUSTRY-TYPE": f"FINANCE: {services}",
        }
    ]


@any_case
def test_a_tie_up_has_its_ownership_and_capital_and_not_its_parents_products(case):
    (record,) = records(case(HALDEN))
    assert record["OWNERSHIP"] == '60%: "HALDEN MOTOR CORP"; 40%: "KISOGANE INDUSTRIES LTD"'
    assert record["CAPITAL"] == "40000000 USD"
    assert record["CHILD: NAME"] == '"SIAM DIESEL CO"'
    assert record["INDUSTRY-TYPE"] == 'PRODUCTION: "DIESEL ENGINES"'


@any_case
@pytest.mark.parametrize(
    ("text", "slot", "fill"),
    [
        ("Tosk Ltd plans to form a joint venture with Marlow Inc.", "TIE-UP STATUS", "PLANNED"),
        ("Tosk Ltd has dissolved its joint venture with Marlow Inc.", "TIE-UP STATUS", "DISSOLVED"),
        ("Tosk Ltd did not form a joint venture with Marlow Inc.", "TIE-UP STATUS", "DENIED"),
        (
            "Aldergate Steel Co, a joint venture between Pellam Corp and Tosk Ltd, opened a mill.",
            "CHILD: NAME",
            '"ALDERGATE STEEL CO"',
        ),
        (
            "Tosk Ltd formed a joint venture with Marlow Inc. It will be based in Lisbon.",
            "CHILD: LOCATION",
            "PORTUGAL (COUNTRY): LISBON (CITY)",
        ),
        (
            "Marlow Inc said its Peruvian joint venture, Andex Ltd, has opened. Andex is a joint "
            "venture between Marlow and Tosk Ltd.",
            "CHILD: LOCATION",
            "PERU (COUNTRY)",
        ),
    ],
)
def test_other_wordings_fill_the_record(text, slot, fill, case):
    assert [record.get(slot) for record in records(case(text))] == [fill]


def test_other_partners_make_another_tie_up():
    other = " Pellam Corp formed a joint venture with Tosk Ltd to sell tractors."
    products = [record["PRODUCT/SERVICE"] for record in records(HALDEN + other)]
    assert products == ['"DIESEL ENGINES"', '"TRACTORS"']


@pytest.mark.parametrize("text", ["", "Tosk Ltd makes pumps and cooperates with the police."])
def test_a_text_with_no_tie_up_has_no_record(text):
    assert records(text) == []


def test_fillers_from_frames_have_their_spans_and_evidence():
    (event,) = kenmore.extract(HALDEN, domain="joint-ventures").events
    spans = [*event.evidence, *(filler for role in event.roles.values() for filler in role)]
    assert [HALDEN[span.start : span.end] for span in spans] == [span.text for span in spans]
    assert event.to_json()["template"]["OWNERSHIP"][0] == {
        "value": "60%",
        "of": "Halden Motor Corp",
    }


def test_an_incident_fills_the_24_slots():
    text = DATELINE + "ELN GUERRILLAS KIDNAPPED MAYOR RICARDO ORTEGA YESTERDAY IN BARRANQUILLA."
    (event,) = kenmore.extract(text, domain="terrorism").events
    assert len(event.template) + 1 == 24  # The first is the template's number.
    assert event.template["PHYS TGT: ID"] is None
    assert filled(event) == {
        "INCIDENT: DATE": "08 JAN 90",
        "INCIDENT: LOCATION": "COLOMBIA: BARRANQUILLA (CITY)",
        "INCIDENT: TYPE": "KIDNAPPING",
        "INCIDENT: STAGE OF EXECUTION": "ACCOMPLISHED",
        "PERP: INCIDENT CATEGORY": "TERRORIST ACT",
        "PERP: INDIVIDUAL ID": '"ELN GUERRILLAS"',
        "HUM TGT: NAME": '"RICARDO ORTEGA"',
        "HUM TGT: DESCRIPTION": '"MAYOR": "RICARDO ORTEGA"',
        "HUM TGT: TYPE": 'GOVERNMENT OFFICIAL: "RICARDO ORTEGA"',
        "HUM TGT: NUMBER": '1: "RICARDO ORTEGA"',
    }


@pytest.mark.parametrize(
    ("text", "slot", "fill"),
    [
        ("REBELS KILLED A JUDGE.", "INCIDENT: DATE", "- 09 JAN 90"),
        ("REBELS KILLED A JUDGE LAST MONTH.", "INCIDENT: DATE", "01 DEC 89 - 31 DEC 89"),
        ("REBELS KILLED A JUDGE THIS WEEK.", "INCIDENT: DATE", "08 JAN 90 - 09 JAN 90"),
        ("REBELS KILLED A JUDGE.", "INCIDENT: LOCATION", "COLOMBIA"),
        ("REBELS KILLED A JUDGE.", "HUM TGT: EFFECT OF INCIDENT", 'DEATH: "JUDGE"'),
        ("REBELS SHOT A JUDGE.", "INCIDENT: INSTRUMENT TYPE", 'GUN: "-"'),
        ("REBELS KILLED SIX PEASANTS.", "HUM TGT: NUMBER", '6: "SIX PEASANTS"'),
        ("REBELS KILLED PEASANTS.", "HUM TGT: NUMBER", 'PLURAL: "PEASANTS"'),
        ("REBELS KILLED THE JESUITS.", "HUM TGT: NAME", None),
        ("REBELS KILLED A SWEDISH NUN.", "HUM TGT: FOREIGN NATION", 'SWEDEN: "SWEDISH NUN"'),
        ("REBELS KILLED A COLOMBIAN NUN.", "HUM TGT: FOREIGN NATION", None),
        ("REBELS BLEW UP A BRIDGE.", "PHYS TGT: EFFECT OF INCIDENT", 'DESTROYED: "BRIDGE"'),
        ("SOLDIERS KILLED A PRIEST.", "PERP: INCIDENT CATEGORY", "STATE-SPONSORED VIOLENCE"),
    ],
)
def test_each_kind_of_slot_is_filled_by_the_guidelines(text, slot, fill):
    assert [record.get(slot) for record in records(DATELINE + text, "terrorism")] == [fill]


def test_a_date_column_dates_the_event():
    rows = [{"text": "Rebels killed a judge yesterday.", "date": "2021-03-01"}]
    (found,) = kenmore.extract(rows, domain="terrorism")
    assert filled(found.events[0])["INCIDENT: DATE"] == "28 FEB 21"


NODE = """[[node]]
concept = "recall"
triggers = ["recall"]
slots = { maker = "subject", product = "object" }
"""
TEMPLATE = """[template]
events.recall = ["recall"]
roles = { maker = { named = true }, product = {} }
[template.slots]
Product = { fill = "text", role = "product" }
"""


def test_a_user_can_define_a_template(domain):
    path = domain(NODE + TEMPLATE + 'Day = { fill = "date" }')
    text = "Tosk Ltd recalled its kettles on 3 March 2021."
    assert records(text, path) == [{"Product": '"KETTLES"', "Day": "2021-03-03"}]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('X = { fill = "txt" }', r'line 10 \(template slots X fill\): .* Did you mean "text"'),
        ('X = { role = "maker" }', 'every slot needs its "fill"'),
        ('X = { fill = "count" }', 'a "count" slot needs a "role"'),
        ('X = { fill = "text", role = "makers" }', 'no role "makers". Did you mean "maker"'),
        ('X = { fill = "text", role = ["maker", "product"] }', "several roles"),
        ('X = { fill = "date", role = "maker" }', 'no key "role"'),
        ('X = { fill = "date", format = "DD" }', 'no "%"'),
        ('X = { fill = "amount", role = "product", of = "owner" }', 'no slot "owner"'),
        ('X = { fill = "choice", choices.A.concepts = ["fire"] }', 'no concept "fire"'),
        ('X = { fill = "choice", choices.A.words = ["two words"] }', "must be one word"),
    ],
)
def test_a_mistake_in_a_template_is_reported_where_it_stands(domain, line, message):
    with pytest.raises(DataError, match=message):
        records("", domain(NODE + TEMPLATE + line))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (NODE, r"has no \[template\]"),
        (NODE + "[template]", "a template needs slots"),
        (NODE + TEMPLATE.replace('events.recall = ["recall"]', ""), "which concepts start"),
    ],
)
def test_a_domain_that_cannot_give_events_says_what_it_lacks(domain, source, message):
    with pytest.raises(DataError, match=message):
        records("", domain(source))


def test_a_trained_model_fills_the_same_template_and_keeps_it(example_file, tmp_path):
    kenmore.train(example_file, domain="joint-ventures").save(tmp_path / "model")
    found, other = kenmore.load(tmp_path / "model").extract([HALDEN, "It rained all day."])
    record = filled(found.events[0])
    assert '"KISOGANE INDUSTRIES LTD"' in record["PARENT: NAME"]
    assert record["CHILD: LOCATION"] == "THAILAND (COUNTRY)"
    share = found.events[0].template["OWNERSHIP"][0]
    assert share.values == ("60%",)
    assert f'"{share.referents[0].upper()}"' in record["PARENT: NAME"]
    assert other.events == []


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    """A folder of texts and keys, in which every other text reports a kidnapping."""
    folder, texts, keys = tmp_path_factory.mktemp("keyed"), [], []
    for number, surname in enumerate(
        "RUIZ ORTEGA LOPEZ GOMEZ VARGAS MEJIA ROJAS PARDO".split() * 4
    ):
        id, name = (
            f"DEV-MUC3-{9000 + number}",
            f"{'PEDRO JUAN LUIS JORGE'.split()[number // 8]} {surname}",
        )
        slots = {
            "INCIDENT: LOCATION": [Fill(("PERU: JUNIN (DEPARTMENT): SICAYA (TOWN)",))],
            "INCIDENT: TYPE": [Fill(("KIDNAPPING",))],
            "HUM TGT: NAME": [Fill((name,), quoted=True)],
            "HUM TGT: DESCRIPTION": [Fill(("MAYOR",), (name,), True)],
        }
        deed = "OPENED A SCHOOL" if number % 2 else "WAS KIDNAPPED"
        texts.append(f"{id}\n\nMAYOR {name} {deed} IN SICAYA.\n\n")
        keys.append(muc.response(id, [] if number % 2 else [slots], slots))
    (folder / "texts").write_text("".join(texts))
    (folder / "keys").write_text("".join(keys))
    return folder


def test_keys_teach_the_domains_roles_and_their_places(keyed):
    model = kenmore.train(keyed, domain="terrorism")
    assert model.roles == ["victim"]
    assert kenmore.evaluate(model, keyed).to_json()["roles"].keys() == {"victim"}
    record = filled(model.extract("MAYOR RAUL CASTILLO WAS KIDNAPPED IN SICAYA.").events[0])
    assert record["HUM TGT: NAME"] == '"RAUL CASTILLO"'
    assert record["INCIDENT: LOCATION"] == "PERU: JUNIN (DEPARTMENT): SICAYA (TOWN)"


def test_keys_must_have_the_domains_slots(keyed):
    with pytest.raises(DataError, match="DEV-MUC3-9000: its key has none of the slots of joint"):
        kenmore.train(keyed, domain="joint-ventures")


def test_the_command_writes_responses_that_read_back(run, keyed, tmp_path):
    assert run("train", str(keyed), "--domain", "terrorism", "-o", "model")[0] == 0
    assert run("extract", "model", str(keyed / "texts"), "-o", "out.muc")[0] == 0
    written = muc.templates((tmp_path / "out.muc").read_text(), "out.muc")
    assert written["DEV-MUC3-9000"][0].slots["HUM TGT: NAME"] == [Fill(("PEDRO RUIZ",), (), True)]
    assert written["DEV-MUC3-9001"] == []


def test_a_domain_takes_the_models_place_in_the_command(run, tmp_path):
    (tmp_path / "news.txt").write_text(HALDEN)
    assert run("extract", "joint-ventures", "news.txt", "-o", "out.csv")[0] == 0
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines(True))
    assert (row["capital"], row["template: CAPITAL"]) == ("$40 million", "40000000 USD")
    assert "in training" not in row["patterns"]
    assert "one of joint-ventures, terrorism" in run("extract", "joint-venture", "news.txt")[2]


def test_a_response_needs_a_template(run, model_file, tmp_path):
    (tmp_path / "news.txt").write_text(HALDEN)
    code, _, error = run("extract", str(model_file), "news.txt", "-o", "out.muc")
    assert code
    assert "this model has none" in " ".join(error.split())
