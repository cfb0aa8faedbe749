"""The `mpr121` starter totem: ten rings on a ready-made touch board, on the Pi's I2C bus."""
