"""In the guest: simulated Wi-Fi radios for the Pi, a home's router and a phone.

The last two each have a network namespace, so they can reach the table only over the air.
"""

import re
from pathlib import Path

from programs import report, shell, until_it_says

ROUTER, PHONE = "ip netns exec router", "ip netns exec phone"
CONNECTIONS = "nmcli -t -f NAME,STATE connection show"
AT_HOME = "192.0.2.10"
HOME = f"""
[connection]
id=home
type=wifi
[wifi]
ssid=home
[ipv4]
method=manual
address1={AT_HOME}/24
[ipv6]
method=disabled
"""
LEASE = """#!/bin/sh
[ "$1" != bound ] || { ip address add "$ip/$mask" dev "$interface"; echo "router $router"; }
"""


def write(name, text, mode):
    Path(name).write_text(text)
    Path(name).chmod(mode)


async def start_radio(device, interface, network):
    write(
        f"/run/{interface}.conf", f"ctrl_interface=/run/radios\nnetwork={{\n{network}\n}}\n", 0o600
    )
    await shell(f"{device} wpa_supplicant -B -i {interface} -c /run/{interface}.conf >/dev/null")
    status = f"{device} wpa_cli -p /run/radios -i {interface} status"
    return await until_it_says("wpa_state=COMPLETED", status)


async def start_at_home():
    await shell("modprobe mac80211_hwsim radios=3")
    for number, device in ((1, "router"), (2, "phone")):
        await shell(f"ip netns add {device} && iw phy phy{number} set netns name {device}")
    await start_radio(ROUTER, "wlan1", 'ssid="home"\nmode=2\nfrequency=2437\nkey_mgmt=NONE')
    await shell(f"{ROUTER} ip address add 192.0.2.1/24 dev wlan1")
    write("/etc/NetworkManager/system-connections/home.nmconnection", HOME, 0o600)
    await shell("systemctl start wpa_supplicant NetworkManager")
    report("at-home", await until_it_says("home:activated", CONNECTIONS))
    page = f"{ROUTER} busybox wget -qO- http://{AT_HOME}:8080/"
    report("page-at-home", await shell(page, check=False))


async def leave_home():
    await shell(f"{ROUTER} wpa_cli -p /run/radios -i wlan1 terminate")
    report("away", await until_it_says("jstotem:activated", CONNECTIONS))


async def join_by_phone():
    """With nothing but what `jstotem wifi` tells its owner."""
    told = dict(re.findall(r"(?m)^(\w+): +(.*)", await shell("jstotem wifi")))
    network = f'ssid="{told["Network"]}"\npsk="{told["Passphrase"]}"'
    report("joined", await start_radio(PHONE, "wlan2", network))
    write("/rig/lease", LEASE, 0o755)
    report("lease", await shell(f"{PHONE} busybox udhcpc -fnq -t 10 -i wlan2 -s /rig/lease"))


async def use_its_own_wifi(table):
    await start_at_home()
    await leave_home()
    await join_by_phone()
    await table.find_in_menu("address")
    await table.hold("table")
    address = (await table.until(lambda scene: scene["banner"]))["banner"]["text"]
    report("address", address)
    report("page-on-the-phone", await shell(f"{PHONE} busybox wget -qO- http://{address}/"))
    report("wifi-for-others", await shell('runuser -u maker -- sh -lc "jstotem wifi"', check=False))
