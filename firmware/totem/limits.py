"""The totem's thresholds, which the host replaces with `C SET`. See docs/protocol.md.

Sizes are in the units of pads.py, and times in rounds of four frames. The modules that read them
repeat these indexes, since a const from another module would cost a look-up.
"""

from array import array

from micropython import const

GROUPS = const(3)
GROUP = const(20)  # words


def defaults() -> "array[int]":
    others = [
        8,  # 40: below this touch a pad is not worth a closer look
        20,  # 41: how much of a finger shows on the next ring, of 256
        15,  # 42: the least share that is a code
        60,  # 43: the percent of the touch that the shares must explain
        3,  # 44: a smaller share is taken for none
        24,  # 45: a bare pin alone is slower than this
        4,  # 46: 256ths that a baseline may drift in a round
        11,  # 47: a change that shows a touch to be alive
        15,  # 48: seconds until a lone, still pad is stuck
        300,  # 49: the same beside another touched ring
        60,  # 50: seconds until a lone, still pad's reading is its baseline
        30,  # 51: the share with which a second seat comes on to a pad
        14,  # 52: and stays on it
        6,  # 53: how many times the runner-up's share names a hand's first pad
        64,  # 54: tilted below this cosine squared, of 256
        128,  # 55: upright again from this
        6,  # 56: readings of the tilt switch that must agree
        0,  # 57: 1 if there are no plates, so that the pads must take turns
        0,  # 58: the layout: 0 twenty rings, 1 ten rings in halves, 2 ten rings on the even pins
        179,  # 59: the most noise that a grab can be judged in, of 256
    ]
    return array("I", [22] * GROUP + [14] * GROUP + others)  # each pad's touch, then its release
