"""The signs and names of currencies, with their ISO 4217 codes."""

CODES = "USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD INR BRL MXN KRW ZAR SEK NOK DKK".split()
_DOLLARS = "us:USD u.s.:USD c:CAD ca:CAD can:CAD a:AUD au:AUD nz:NZD hk:HKD s:SGD nt:TWD r:BRL"

SIGNS: dict[str, str | None] = {
    **{"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "¥": None},
    **dict(pair.replace(":", "$ ").split() for pair in _DOLLARS.split()),
    **{code.lower(): code for code in CODES},
}

# The spellings of a unit, its currency when it stands alone, and its currency in each nation.
_UNITS = [
    (
        "dollar dollars dlr dlrs cent cents ct cts",
        "USD",
        "us:USD u.s.:USD u.s:USD american:USD canadian:CAD australian:AUD new_zealand:NZD "
        "n.z.:NZD hong_kong:HKD h.k.:HKD singapore:SGD taiwan:TWD euro:EUR",
    ),
    ("pound pounds", None, "british:GBP u.k.:GBP uk:GBP egyptian:EGP lebanese:LBP"),
    ("peso pesos", None, "mexican:MXN colombian:COP chilean:CLP argentine:ARS philippine:PHP"),
    ("franc francs", None, "swiss:CHF french:FRF belgian:BEF"),
    ("mark marks", None, "german:DEM west_german:DEM deutsche:DEM finnish:FIM"),
    ("crown crowns krona kronor krone kroner", None, "swedish:SEK norwegian:NOK danish:DKK"),
    ("rupee rupees", None, "indian:INR pakistani:PKR"),
    ("lira lire", None, "italian:ITL turkish:TRY"),
    ("guilder guilders", None, "dutch:NLG"),
    ("riyal riyals", None, "saudi:SAR qatari:QAR"),
    ("dinars dirhams rials shillings colones cordobas bolivars pesetas escudos markka", None, ""),
    ("sterling stg pence", "GBP", "pounds:GBP pound:GBP"),
    ("euro euros", "EUR", ""),
    ("yen", "JPY", "japanese:JPY"),
    ("yuan renminbi", "CNY", "chinese:CNY"),
    ("won", "KRW", "korean:KRW south_korean:KRW"),
    ("rouble roubles ruble rubles", "RUB", "russian:RUB"),
    ("rand", "ZAR", "south_african:ZAR"),
    ("reais", "BRL", "brazilian:BRL"),
    ("baht", "THB", "thai:THB"),
    ("rupiah", "IDR", "indonesian:IDR"),
    ("ringgit", "MYR", "malaysian:MYR"),
    ("naira", "NGN", "nigerian:NGN"),
    *((code.lower(), code, "") for code in CODES),
]
NAMES = {unit: code for units, code, _ in _UNITS for unit in units.split()} | {
    f"{nation[:-4].replace('_', ' ')} {unit}": nation[-3:]
    for units, _, nations in _UNITS
    for unit in units.split()
    for nation in nations.split()
}
HUNDREDTHS = frozenset("cent cents ct cts pence".split())
HOMONYMS = frozenset("mark marks crown crowns won".split())
