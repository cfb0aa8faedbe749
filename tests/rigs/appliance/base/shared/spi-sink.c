// SPDX-License-Identifier: MIT
/* An SPI bus with nothing on it, so that the kernel's own spidev gives us /dev/spidev0.0. */
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/spi/spi.h>

static int swallow(struct spi_controller *bus, struct spi_device *chip, struct spi_transfer *frame)
{
	return 0;
}

static int __init sink_init(void)
{
	/* spidev binds only to the chips that it lists. */
	struct spi_board_info chain = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct platform_device *parent = platform_device_register_simple("spi-sink", -1, NULL, 0);
	struct spi_controller *bus;
	int error;

	if (IS_ERR(parent))
		return PTR_ERR(parent);
	bus = spi_alloc_master(&parent->dev, 0);
	if (!bus)
		return -ENOMEM;
	bus->bus_num = 0;
	bus->num_chipselect = 1;
	bus->transfer_one = swallow;
	error = spi_register_controller(bus);
	if (error)
		return error;
	return spi_new_device(bus, &chain) ? 0 : -ENODEV;
}
module_init(sink_init);
MODULE_LICENSE("Dual MIT/GPL");
