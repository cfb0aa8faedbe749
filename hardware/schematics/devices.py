"""The parts on the boards, with their makers' pin numbers and KiCad's symbols and footprints."""

from hardware.schematics.circuit import Device, Pin


def _pins(names: str, *special: Pin) -> dict[str, Pin]:
    known = {pin.name: pin for pin in special}
    return {str(n): known.get(name, Pin(name)) for n, name in enumerate(names.split(), 1)}


def _named(numbers: str, names: str) -> dict[str, Pin]:
    return dict(zip(numbers.split(), map(Pin, names.split()), strict=True))


def _gpios(names: str) -> dict[str, Pin]:
    gpios = [Pin(name, bears_volts=3.6) for name in names.split() if name.startswith("GP")]
    return _pins(names, *gpios)


_TWO = _pins("1 2")
_SOT23 = "Package_TO_SOT_SMD:SOT-23"


def resistor(ohms: int, *, precise: bool = False) -> Device:
    """1%, or 0.1% if `precise`."""
    whole, unit = (ohms / 1000, "K") if ohms >= 1000 else (ohms, "R")
    if ohms >= 1_000_000:
        whole, unit = ohms / 1e6, "M"
    digits, _, tenths = f"{whole:g}".partition(".")
    series = "RT0603BRD" if precise else "RC0603FR-" if ohms else "RC0603JR-"
    value = f"{whole:g}{unit.replace('K', 'k')}{' 0.1%' * precise}"
    return Device(
        "R", value, "Yageo", f"{series}07{digits}{unit}{tenths}L", 0.05 if precise else 0.01,
        "Device:R", "Resistor_SMD:R_0603_1608Metric", _TWO, ohms, rating="" if precise else "1%",
    )  # fmt: skip


def _capacitor(value: str, farads: float, number: str, usd: float) -> Device:
    size = {"CL10": "0603_1608", "CL31": "1206_3216"}[number[:4]]
    footprint = f"Capacitor_SMD:C_{size}Metric"
    # Samsung's numbers give the dielectric after the size, and the voltage after the tolerance.
    volts, dielectric = {"A": 25, "B": 50}[number[9]], {"A": "X5R", "B": "X7R"}[number[4]]
    return Device(
        "C", value, "Samsung", number, usd, "Device:C", footprint, _TWO, farads,
        rating=f"{volts}V {dielectric}",
    )  # fmt: skip


def _polyfuse(amps: float, number: str) -> Device:
    footprint = "Fuse:Fuse_1812_4532Metric"
    return Device("F", f"PTC {amps}A", "Bourns", number, 0.15, "Device:Fuse", footprint, _TWO, amps)


def _jst(series: str, pitch: float, pins: str) -> Device:
    count = len(pins.split())
    number, middle = f"B{count}B-{series}", (pitch * (count - 1) / 2, 0.5)
    return Device(
        "J", f"JST {series[:2]}", "JST", f"{number}{'-S' * (series == 'PH-K')}(LF)(SN)", 0.1,
        f"Connector_Generic:Conn_01x0{count}",
        f"Connector_JST:JST_{series[:2]}_{number}_1x0{count}_P{pitch:.2f}mm_Vertical",
        _pins(pins), anchor=middle, middle=middle,
    )  # fmt: skip


C10N = _capacitor("10n", 10e-9, "CL10B103KB8NNNC", 0.01)
C100N = _capacitor("100n", 100e-9, "CL10B104KB8NNNC", 0.01)
C1U = _capacitor("1u", 1e-6, "CL10A105KB8NNNC", 0.01)
C4U7 = _capacitor("4.7u", 4.7e-6, "CL31B475KAHNNNE", 0.05)
C22U = _capacitor("22u", 22e-6, "CL31A226KAHNNNE", 0.08)
SEAT_FUSE = _polyfuse(1.5, "MF-MSMF150-2")
TETHER_FUSE = _polyfuse(0.2, "MF-MSMF020-2")
BUTTON_SOCKET = _jst("XH-A", 2.5, "SWITCH GND")
RING_SOCKET = _jst("XH-A", 2.5, "5V DIN GND")
SPEAKER_SOCKET = _jst("PH-K", 2, "+ -")

# fmt: off
PICO = Device(
    "A", "Pico (RP2040)", "Raspberry Pi", "SC0915", 4,
    "MCU_Module:RaspberryPi_Pico", "Module:RaspberryPi_Pico_SMD",
    _gpios("""GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
        GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 ADC_VREF 3V3 3V3_EN GND
        VSYS VBUS"""),
)
PI = Device(
    "J", "Socket for a Pi Zero 2 W", "Sullins", "PPTC202LFBN-RC", 1.5,
    "Connector:Raspberry_Pi_2_3", "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical",
    _gpios("""3V3 5V GPIO2 5V GPIO3 GND GPIO4 GPIO14 GND GPIO15 GPIO17 GPIO18 GPIO27 GND GPIO22
        GPIO23 3V3 GPIO24 GPIO10 GND GPIO9 GPIO25 GPIO11 GPIO8 GND GPIO7 GPIO0 GPIO1 GPIO5 GND GPIO6
        GPIO12 GPIO13 GND GPIO19 GPIO16 GPIO26 GPIO20 GND GPIO21"""),
    anchor=(10.23, 24.13), middle=(-1.27, 24.13),  # placed by the middle of the Pi
)
ACCELEROMETER = Device(
    "U", "LIS3DH", "STMicroelectronics", "LIS3DHTR", 1,
    "Sensor_Motion:LIS3DH", "Package_LGA:LGA-16_3x3mm_P0.5mm_LayoutBorder3x5y",
    _pins("VDD NC NC SCL GND SDA SA0 CS INT2 GND INT1 GND ADC VDD ADC ADC"),
)
AMPLIFIER = Device(
    "U", "MAX98357A", "Analog Devices", "MAX98357AETE+T", 2,
    "Audio:MAX98357A", "Package_DFN_QFN:TQFN-16-1EP_3x3mm_P0.5mm_EP1.23x1.23mm",
    _pins("DIN GAIN GND SD NC NC VDD VDD OUT+ OUT- GND NC NC LRC GND BCLK PAD"),
)
# Its input bears 5 V whatever its supply, or with none.
BUFFER = Device(
    "U", "74LVC1G17", "Texas Instruments", "SN74LVC1G17DBVR", 0.1,
    "74xGxx:74LVC1G17", f"{_SOT23}-5",
    _pins("NC A GND Y VCC", Pin("A", bears_volts=5.5), Pin("Y", drives=True, bears_ma=50)),
)
# HCT and AHCT parts read 3.3 V as high while they run on 5 V. HC and AHC parts do not.
GATE = Device(
    "U", "74AHCT1G125", "Texas Instruments", "SN74AHCT1G125DBVR", 0.1,
    "74xGxx:74AHCT1G125", f"{_SOT23}-5",
    _pins("OE A GND Y VCC", Pin("A", bears_volts=5.5), Pin("Y", drives=True, bears_ma=25)),
)
DECODER = Device(
    "U", "74HCT138", "Nexperia", "74HCT138D,653", 0.3,
    "74xx:74HCT138", "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm",
    _pins("A0 A1 A2 E0 E1 E2 Y7 GND Y6 Y5 Y4 Y3 Y2 Y1 Y0 VCC"),
)
LED = Device(
    "D", "WS2812B", "Worldsemi", "WS2812B-V5", 0.08,
    "LED:WS2812B", "LED_SMD:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm",
    _pins("VDD DOUT GND DIN", Pin("DIN", bears_volts=5.3)),
)
PLATE_TVS = Device(
    "U", "USBLC6-4SC6", "STMicroelectronics", "USBLC6-4SC6", 0.3,
    "Power_Protection:USBLC6-4SC6", f"{_SOT23}-6", _pins("IO1 GND IO2 IO3 VBUS IO4"), 3e-12,
)
RELAY = Device(
    "K", "G6K-2F-Y 5V", "Omron", "G6K-2F-Y DC5", 1.2,
    "Relay:G6K-2", "Relay_SMD:Relay_DPDT_Omron_G6K-2F-Y",
    _pins("COIL+ NC1 COM1 NO1 NO2 COM2 NC2 COIL-"),
)
PD_SINK = Device(
    "U", "CH224K", "WCH", "CH224K", 0.4,
    "Interface_USB:CH224K", "Package_SO:SSOP-10-1EP_3.9x4.9mm_P1mm_EP2.1x3.3mm",
    _pins("VDD CFG CFG DP DM CC2 CC1 VBUS CFG PG GND"),
)
REGULATOR = Device(
    "U", "TPS565208", "Texas Instruments", "TPS565208DDCR", 0.8,
    "Regulator_Switching:TPS565208", f"{_SOT23}-6", _pins("GND SW VIN FB EN BOOST"),
)
REFERENCE = Device(
    "U", "LM4040 2.5V", "Texas Instruments", "LM4040C25IDBZR", 0.4,
    "Reference_Voltage:LM4040DBZ-2.5", _SOT23, _pins("K A NC"), 2.5,
)
COIL = Device(
    "L", "3.3u", "Bourns", "SRP7028A-3R3M", 0.5,
    "Device:L", "Inductor_SMD:L_Bourns_SRP7028A_7.3x6.6mm", _TWO,
)
PACK_FUSE = Device(
    "F", "4A", "Littelfuse", "0466004.NR", 0.15, "Device:Fuse", "Fuse:Fuse_1206_3216Metric", _TWO, 4
)
PACK_TVS = Device(
    "D", "SMF10A", "Littelfuse", "SMF10A", 0.1, "Device:D_Zener", "Diode_SMD:D_SMF", _pins("K A")
)
SCHOTTKY = Device(
    "D", "1N5819HW", "Diodes", "1N5819HW-7-F", 0.05,
    "Device:D_Schottky", "Diode_SMD:D_SOD-123", _pins("K A"),
)
RED_LED = Device(
    "D", "red", "Lite-On", "LTST-C191KRKT", 0.03,
    "Device:LED", "LED_SMD:LED_0603_1608Metric", _pins("K A"),
)
MOSFET = Device(
    "Q", "2N7002", "Nexperia", "2N7002,215", 0.03, "Transistor_FET:2N7002", _SOT23, _pins("G S D")
)
SWITCH = Device(
    "SW", "Slide switch", "C&K", "OS102011MA1QN1", 0.5,
    "Switch:SW_SPDT", "Button_Switch_THT:SW_Slide_SPDT_Angled_CK_OS102011MA1Q",
    _pins("LEFT COMMON RIGHT"), anchor=(2, 2.2), faces=270, middle=(2, 0),
)
# One pinout for seats and totem. 5 V has a pair to itself, so an Ethernet port cannot short it.
RJ45 = Device(
    "J", "RJ45", "Amphenol", "54602-908LF", 0.6,
    "Connector:8P8C", "Connector_RJ:RJ45_Amphenol_54602-x08_Horizontal",
    _pins("FROM_HUB GND TO_HUB 5V 5V GND GND SYNC"),
    anchor=(4.445, 13.97), faces=270, middle=(4.445, 5.1),
)
# With all three conductors joined at both ends, an audio cable is one wire.
JACK = Device(
    "J", "3.5 mm jack", "Same Sky", "SJ-3523-SMT-TR", 0.7,
    "Connector_Audio:AudioJack3", "Connector_Audio:Jack_3.5mm_CUI_SJ-3523-SMT_Horizontal",
    _named("T R S", "LEAD LEAD LEAD"), anchor=(0, -8.5), faces=90,
)
USB_C = Device(
    "J", "USB-C", "GCT", "USB4125-GF-A", 0.5,
    "Connector:USB_C_Receptacle_PowerOnly_6P",
    "Connector_USB:USB_C_Receptacle_GCT_USB4125-xx-x_6P_TopMnt_Horizontal",
    _named("A5 B5 A9 B9 A12 B12 S1", "CC1 CC2 VBUS VBUS GND GND GND"), anchor=(0, 3.4), faces=270,
)
WIRE_HOLE = Device(
    "TP", "pad", "", "", 0,
    "Connector:TestPoint", "TestPoint:TestPoint_THTPad_D1.5mm_Drill0.7mm", _pins("WIRE"),
)
# fmt: on
