"""MicroPython's prompt, in place of a simulated Pico's firmware."""

START_S = 2  # for the firmware to load


def stop_at_the_prompt(peer, loop, *, hub, left="empty"):
    """As MicroPython's readline behaves. Gives a list that gains the time of each restart."""
    typed, restarts = (
        bytearray({"half-typed": b"import mach", "unclosed": b"print("}.get(left, b"")),
        [],
    )
    raw = left == "raw"

    def start():
        peer.wire = peer.cable.send
        peer.reboot(boot=2, hub=hub)

    def receive(data):
        nonlocal raw
        for byte in data:
            if restarts:
                assert byte != 3, "the firmware was interrupted as it started"
            elif raw and byte != 2:
                pass  # it neither echoes nor runs main.py
            elif byte == 4 and not typed:
                restarts.append(loop.time())
                peer.cable.send(b"\r\nMPY: soft reboot\r\n")
                loop.call_later(START_S, start)
            elif byte == 13 and b"(" in typed:
                peer.cable.send(b"\r\n... ")
            elif byte in (3, 13) or (byte == 2 and not typed):
                raw = False
                typed.clear()
                peer.cable.send(b"\r\n>>> ")
            elif byte >= 32:
                typed.append(byte)
                peer.cable.send(bytes([byte]))

    peer.wire, peer.totem.receive = lambda _: None, receive
    return restarts
