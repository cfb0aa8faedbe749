"""The totem Pico's pins, as GP numbers."""

# Pad p is on GP(PAD_BASE + p), from the base up. PIO needs them in one unbroken run.
PAD_BASE = 0
PAD_COUNT = 20

UART_ID = 1
UART_TX = 20
UART_RX = 21
SYNC_OUT = 22

I2C_ID = 1
I2C_SDA = 26
I2C_SCL = 27
# The accelerometer's axis that runs along the stick, either way up: 0 is X, 1 is Y, 2 is Z.
UPRIGHT_AXIS = 2
# An optional switch to ground, closed while the totem stands.
TILT_SWITCH = 28

# On the Pico itself. Held high, the regulator stays in PWM mode and ripples less.
REGULATOR_PWM = 23
LED = 25
