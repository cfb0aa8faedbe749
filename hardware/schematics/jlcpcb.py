"""How JLCPCB knows each part: its LCSC number, and how its library turns it against KiCad's.

The resistors and capacitors are from a public copy of its list of stocked parts. The other
numbers, and the turns, are from published designs. None has been through an order of ours.
"""

from typing import NamedTuple

from hardware.schematics.circuit import Device


class Stocked(NamedTuple):
    lcsc: str  # empty if no number could be confirmed
    maker: str
    number: str


# By the maker's number.
_LCSC = {
    "0466004.NR": "C187596",  # its halogen-free version
    "1N5819HW-7-F": "C82544",
    "54602-908LF": "C2847314",
    "74HCT138D,653": "C5965",
    "B2B-PH-K-S(LF)(SN)": "C131337",
    "B2B-XH-A(LF)(SN)": "C158012",
    "B3B-XH-A(LF)(SN)": "C144394",
    "CH224K": "C970725",
    "CL10A105KB8NNNC": "C15849",
    "CL31A226KAHNNNE": "C12891",
    "G6K-2F-Y DC5": "C326376",
    "LIS3DHTR": "C15134",
    "MAX98357AETE+T": "C910544",
    "MF-MSMF150-2": "C89648",
    "OS102011MA1QN1": "C226259",
    "RT0603BRD0710KL": "C95204",
    "SC0915": "C7203002",
    "SN74AHCT1G125DBVR": "C7484",
    "SN74LVC1G17DBVR": "C7836",
    "SRP7028A-3R3M": "C913186",
    "TPS565208DDCR": "C2650336",
    "USB4125-GF-A": "C3151650",
    "USBLC6-4SC6": "C111212",
    "WS2812B-V5": "C2846931",
}
# Another maker's equal, by the value. The factory keeps these loaded, so they cost no set-up.
_EQUALS = {
    "10R": Stocked("C22859", "Uni-Royal", "0603WAF100JT5E"),
    "100R": Stocked("C22775", "Uni-Royal", "0603WAF1000T5E"),
    "220R": Stocked("C22962", "Uni-Royal", "0603WAF2200T5E"),
    "330R": Stocked("C23138", "Uni-Royal", "0603WAF3300T5E"),
    "1k": Stocked("C21190", "Uni-Royal", "0603WAF1001T5E"),
    "2.2k": Stocked("C4190", "Uni-Royal", "0603WAF2201T5E"),
    "4.7k": Stocked("C23162", "Uni-Royal", "0603WAF4701T5E"),
    "6.8k": Stocked("C23212", "Uni-Royal", "0603WAF6801T5E"),
    "10k": Stocked("C25804", "Uni-Royal", "0603WAF1002T5E"),
    "100k": Stocked("C25803", "Uni-Royal", "0603WAF1003T5E"),
    "680k": Stocked("C25822", "Uni-Royal", "0603WAF6803T5E"),
    "1M": Stocked("C22935", "Uni-Royal", "0603WAF1004T5E"),
    "10n": Stocked("C57112", "Fenghua", "0603B103K500NT"),
    "100n": Stocked("C14663", "Yageo", "CC0603KRX7R9BB104"),
    "4.7u": Stocked("C29823", "Fenghua", "1206B475K500NT"),
    "2N7002": Stocked("C8545", "Changjiang", "2N7002"),
}
# Degrees anticlockwise, by how the footprint's name begins.
_TURNS = {"SOT-23": 180, "SOIC-": 270, "SSOP-": 270, "TQFN-": 270}


def stocked(device: Device) -> Stocked:
    """The part that the factory is to fit."""
    own = Stocked(_LCSC.get(device.number, ""), device.maker, device.number)
    return _EQUALS.get(device.value, own)


def rotation(device: Device, kicad_degrees: float, *, back: bool) -> float:
    """The factory looks at each part from its own side of the board, and KiCad from the front."""
    footprint = device.footprint.partition(":")[2]
    turn = next((turn for start, turn in _TURNS.items() if footprint.startswith(start)), 0)
    return ((180 - kicad_degrees if back else kicad_degrees) + turn) % 360
