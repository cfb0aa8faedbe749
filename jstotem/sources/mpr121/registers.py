"""The MPR121's registers, as its data sheet (revision 4) gives them."""

ADDRESSES = range(0x5A, 0x5E)  # by where the ADDR pin goes: ground, VDD, SDA, SCL
ELECTRODES = 12
VOLTS = 3.3  # the Pi's supply, which is also the converter's full scale
FULL_SCALE = 1024

TOUCH_STATUS = 0x00  # a bit for each electrode, low byte first
OUT_OF_RANGE = 0x02  # likewise: auto-configuration found no charge that suits it
# From 0x04, the filtered data: ten bits each, low byte first.
BASELINES = 0x1E  # the top eight of ten bits each
RISING = 0x2B  # the baseline filter: MHD, NHD, NCL, FDL
FALLING = 0x2F  # likewise
TOUCHED = 0x33  # NHD, NCL, FDL
THRESHOLDS = 0x41  # touch, then release, for each electrode
DEBOUNCE = 0x5B
CONFIG_1 = 0x5C  # FFI (2 bits), CDC (6)
CONFIG_2 = 0x5D  # CDT (3), SFI (2), ESI (3)
ELECTRODE_CONFIG = 0x5E  # ECR: CL (2), ELEPROX_EN (2), ELE_EN (4). With none enabled it is stopped
CHARGE_CURRENTS = 0x5F  # in µA; 0 means that of CONFIG_1
CHARGE_TIMES = 0x6C  # a nibble each; 0 means that of CONFIG_2
GPIO = range(0x73, 0x7B)
AUTO_CONFIG = 0x7B  # FFI (2), RETRY (2), BVA (2), ARE, ACE
LIMITS = 0x7D  # upper, lower, target: the top eight of ten bits each
SOFT_RESET = 0x80

RESET_KEY = 0x63
AFTER_RESET = {CONFIG_1: 0x10, CONFIG_2: 0x24}  # all the others are 0
OVER_CURRENT = 0x8000  # in TOUCH_STATUS
AUTO_CONFIG_FAILED = 0x8000  # in OUT_OF_RANGE


def charge_us(code: int) -> float:
    return 2**code / 4 if code else 0.0
