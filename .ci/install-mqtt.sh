#!/bin/sh
# Mosquitto and its clients, for tests/rigs/mqtt. Each test starts a broker of its own.
set -eu
DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
    mosquitto mosquitto-clients openssl
