"""From a frame's fall times to how strongly each pad is touched, and each seat's share of it.

Every size is in units of 1/32 us, the sum of 16 slots; 1 pF is about 22. No array holds a
negative number, since viper would read it differently on a 32-bit and a 64-bit machine.
"""

from array import array

import limits
import micropython
from binding import bind
from micropython import const
from noise import JOLTED, Noise

FREE = const(0)
TOUCHED = const(1)
STUCK = const(2)
NEVER_FALLS = const(3)
NEVER_RISES = const(4)

EVEN_PADS = const(0x55555)
BIAS = const(2048)  # added to each of `codes`
UNKNOWN = const(2032 << 8)  # a baseline above any reading, so that the next one is learnt

_PADS = const(20)
# A round is four frames.
_RELEARN_ROUNDS = const(16)
_ROUNDS_IN_4_S = const(941)

# Indexes of `limits`, which limits.py explains. The first two are by pad.
_TOUCH = const(0)
_RELEASE = const(20)
_STIRRING = const(40)
_GHOST = const(41)
_NAMEABLE = const(42)
_EXPLAINED = const(43)
_FAINT = const(44)
_SHORTED = const(45)
_DRIFT = const(46)
_TREMOR = const(47)
_STUCK_S = const(48)
_STILL_HAND_S = const(49)
_ADOPT_S = const(50)
_TURNS = const(57)
_LAYOUT = const(58)

# Where each table starts in `_holds`, by pad.
_ALONE = const(0)  # rounds without moving, and with no next ring touched
_STILL = const(20)  # rounds without moving
_MARK = const(40)  # the level when it last moved

# A pad has 16 words of `shares`: one for each seat, then these. owners.py has the same list.
_TOTAL = const(8)
_NOISE = const(9)  # how far a share may be out
_FIRST = const(10)  # the seats with the two largest shares
_SECOND = const(11)


def _zeros(count: int) -> "array[int]":
    return array("I", [0] * count)


class Pads:
    def __init__(self) -> None:
        self.frame = bytearray(_PADS * 16)
        self.limits = limits.defaults()
        self.fitted = 0xFFFFF  # the pads that have copper
        self.step = 1  # from a pad to the one above it
        self.turns = False  # each pad is timed only in every other slot, and has no codes
        self.levels = _zeros(_PADS)
        self.baselines = array("I", [UNKNOWN] * _PADS)  # in 256ths
        self.states = bytearray(_PADS)
        # With a silent ring beyond each end, so pad p is at p + 2.
        self.touches = _zeros(_PADS + 4)
        self.codes = array("I", [BIAS] * ((_PADS + 4) * 8))
        # For touched pads only, and with the next rings' ghosts taken out.
        self.shares = _zeros(_PADS * 16)
        # Masks of pads.
        self.touched = 0
        self.coded = 0  # the shares explain the touch
        self.overrun = 0  # did not fall in some slot
        self.left_out = 0
        self._felt = 0
        self._frames = 0
        self._follow_due = True
        self._holds = _zeros(_PADS * 3)
        self._low_rounds = bytearray(_PADS)
        self._low_sums = _zeros(_PADS)
        self.noise = Noise(self)
        self.spoilt = 0  # what noise has done to the latest frame
        self._listen = self.noise.listen
        bind(self, "update", "_add_turns", "_correlate", "_detect", "_follow")

    def take_limits(self) -> None:
        """Call it once `limits` have changed."""
        turns, layout = self.limits[_TURNS] != 0, self.limits[_LAYOUT]
        fitted = EVEN_PADS if layout == 2 else 0xFFFFF
        self.step = 2 if layout else 1
        if turns == self.turns and fitted == self.fitted:
            return
        self.turns, self.fitted = turns, fitted
        for pad in range(_PADS):
            self.baselines[pad] = UNKNOWN  # a pad that is held low adds to the next ones
            self._low_rounds[pad] = self.touches[pad + 2] = 0
        for i in range(len(self.codes)):
            self.codes[i] = BIAS

    def update(self, thorough: bool) -> bool:
        """Call once `frame` is filled. Returns whether there is anything new to go by.

        The shares of held pads are expensive, so they are worked out only once a round, when
        another pad is touched, or when asked.
        """
        self.overrun = self._add_turns() if self.turns else self._correlate()
        self._frames = frames = (self._frames + 1) & 3
        before = self._felt
        self.spoilt = spoilt = self._listen(frames, self.fitted)
        if spoilt:
            # Nothing is learnt from such a frame, so the baselines are as good afterwards.
            if spoilt == JOLTED:
                return False
            self._felt = self.touched = 0
            return before != 0
        if frames and not thorough:
            felt = self._detect(before, before)
            if felt == before:
                if self._follow_due:
                    self._follow_due = False
                    self.left_out = self._follow(felt)
                return False
            if felt & ~before:
                felt = self._detect(felt, ~before)
        else:
            felt = self._detect(before, 0)
        self._felt = felt
        if not frames:
            # Once a round too, but in a cheaper frame if there is one.
            if self._follow_due:
                self.left_out = self._follow(felt)
            self._follow_due = True
        self.touched = felt & ~self.left_out
        return True

    @micropython.viper
    def _add_turns(self) -> int:
        """Sums the eight slots in which each pad was not held low. Returns `overrun`."""
        times = ptr32(self.frame)
        levels = ptr32(self.levels)
        touches = ptr32(self.touches)
        baselines = ptr32(self.baselines)
        halves = 0x007F007F
        overrun = 0
        fitted = int(self.fitted)
        for pad in range(_PADS):
            if not (fitted >> pad) & 1:
                continue
            i = pad << 2
            turn = i & 8
            a = times[i] >> turn
            b = times[i + 1] >> turn
            c = times[i + 2] >> turn
            d = times[i + 3] >> turn
            if (a | b | c | d) & 0x00800080:
                overrun |= 1 << pad
            level = (a & halves) + (b & halves) + (c & halves) + (d & halves)
            level = ((level & 0x7FF) + (level >> 16)) << 1
            levels[pad] = level
            level -= (baselines[pad] + 128) >> 8
            touches[pad + 2] = level if level > 0 else 0
        return overrun

    @micropython.viper
    def _correlate(self) -> int:
        """A fast Hadamard transform of each pad's eight pairs of slots. Returns `overrun`."""
        times = ptr32(self.frame)
        codes = ptr32(self.codes)
        levels = ptr32(self.levels)
        touches = ptr32(self.touches)
        baselines = ptr32(self.baselines)
        # A word holds two pairs, which are worked on at once in its two halves. A pad that did
        # not fall counts as 127, a little beyond the slot's end.
        halves = 0x007F007F
        tops = 0x00800080
        overrun = 0
        fitted = int(self.fitted)
        for pad in range(_PADS):
            if not (fitted >> pad) & 1:
                continue
            i = pad << 2
            a = times[i]
            b = times[i + 1]
            c = times[i + 2]
            d = times[i + 3]
            seen = a | b | c | d
            if (seen | seen >> 16) & 0x8080:
                overrun |= 1 << pad
            # A flip only hastens a fall, so the later slot of a pair shows the touch alone. Each
            # word becomes its even slots less its odd ones, plus `tops`.
            odd = (a >> 8) & halves
            a = ((a & halves) | tops) - odd
            later = a & tops
            level = odd + (a & (later - (later >> 7)))
            odd = (b >> 8) & halves
            b = ((b & halves) | tops) - odd
            later = b & tops
            level += odd + (b & (later - (later >> 7)))
            odd = (c >> 8) & halves
            c = ((c & halves) | tops) - odd
            later = c & tops
            level += odd + (c & (later - (later >> 7)))
            odd = (d >> 8) & halves
            d = ((d & halves) | tops) - odd
            later = d & tops
            level += odd + (d & (later - (later >> 7)))

            # Doubled, as each seat flips in half of the slots. Three of the sums cancel `tops`.
            i = (pad + 2) << 3
            both = ((a + b + c + d - (tops << 2)) << 1) + BIAS
            codes[i] = (both & 0xFFF) + (both >> 16)
            codes[i + 1] = (both & 0xFFF) - (both >> 16)
            both = ((a - b + c - d) << 1) + BIAS
            codes[i + 2] = (both & 0xFFF) + (both >> 16)
            codes[i + 3] = (both & 0xFFF) - (both >> 16)
            both = ((a + b - c - d) << 1) + BIAS
            codes[i + 4] = (both & 0xFFF) + (both >> 16)
            codes[i + 5] = (both & 0xFFF) - (both >> 16)
            both = ((a - b - c + d) << 1) + BIAS
            codes[i + 6] = (both & 0xFFF) + (both >> 16)
            codes[i + 7] = (both & 0xFFF) - (both >> 16)

            level = ((level & 0x7FF) + (level >> 16)) << 1
            levels[pad] = level
            level -= (baselines[pad] + 128) >> 8
            touches[pad + 2] = level if level > 0 else 0
        return overrun

    @micropython.viper
    def _detect(self, before: int, skip: int) -> int:
        """Takes the ghosts out, and returns the pads that read as touched, stuck or not.

        Those in `skip` stay as they were `before`, unless they are plainly bare.
        """
        codes = ptr32(self.codes)
        shares = ptr32(self.shares)
        touches = ptr32(self.touches)
        limit = ptr32(self.limits)
        stirring = limit[_STIRRING]
        faint = limit[_FAINT]
        ghosting = limit[_GHOST]
        step = int(self.step)
        no_seats = limit[_TURNS] << 3
        felt = 0
        coded = 0
        for pad in range(_PADS):
            if touches[pad + 2] < stirring:
                continue
            if (skip >> pad) & 1:
                felt |= before & (1 << pad)
                continue
            beside = 0
            total = 0
            least = 0
            best = 0
            next_best = 0
            first = 0
            second = 1
            at = pad << 4
            i = (pad + 2) << 3
            seat = no_seats
            while not seat & 8:  # cheaper in viper than a range
                share = codes[i + seat] - BIAS
                if share < faint:
                    shares[at + seat] = 0
                    if share < least:
                        least = share
                else:
                    ghost = codes[i + seat - (step << 3)] + codes[i + seat + (step << 3)] - 2 * BIAS
                    if ghost > 0:
                        beside += ghost
                        share -= (ghost * ghosting) >> 8
                        if share < 0:
                            share = 0
                    shares[at + seat] = share
                    total += share
                    if share > best:
                        second = first
                        next_best = best
                        first = seat
                        best = share
                    elif share > next_best:
                        second = seat
                        next_best = share
                seat += 1
            shares[at + _TOTAL] = total
            shares[at + _FIRST] = first
            shares[at + _SECOND] = second if second != first else first ^ 1

            # A finger's touch may be less than its share, so go by the larger of the two.
            ghost = touches[pad + 2 - step] + touches[pad + 2 + step]
            ghost = ((ghost if ghost > beside else beside) * ghosting) >> 8
            # Only noise makes a share negative.
            shares[at + _NOISE] = (ghost >> 2) - least
            touch = touches[pad + 2] - ghost
            size = best + next_best + least
            if size < touch:
                size = touch
            # The ghost is known only roughly, so half of it is kept as a margin.
            if size - (ghost >> 1) >= limit[pad + (_RELEASE if (before >> pad) & 1 else _TOUCH)]:
                felt |= 1 << pad
                if best >= limit[_NAMEABLE] and total * 100 >= touch * limit[_EXPLAINED]:
                    coded |= 1 << pad
        self.coded = (int(self.coded) & skip) | (coded & (int(self.overrun) ^ 0xFFFFF))
        return felt & int(self.fitted)

    @micropython.viper
    def _follow(self, felt: int) -> int:
        """Keeps each pad's state and baseline. Returns the pads to leave out."""
        levels = ptr32(self.levels)
        baselines = ptr32(self.baselines)
        states = ptr8(self.states)
        holds = ptr32(self._holds)
        limit = ptr32(self.limits)
        low_rounds = ptr8(self._low_rounds)
        low_sums = ptr32(self._low_sums)
        overrun = int(self.overrun)
        coded = int(self.coded)
        # A hand shows faintly on pads that it is not touching, so it freezes them all.
        frozen = felt & (int(self.left_out) ^ 0xFFFFF)
        rings = (frozen | frozen >> 1) & EVEN_PADS
        beside = (rings << 2 | rings >> 2) * 3
        shorted = limit[_SHORTED]
        stirring = limit[_STIRRING]
        drift = limit[_DRIFT]
        stuck = (limit[_STUCK_S] * _ROUNDS_IN_4_S) >> 2
        still_hand = (limit[_STILL_HAND_S] * _ROUNDS_IN_4_S) >> 2
        adopt = (limit[_ADOPT_S] * _ROUNDS_IN_4_S) >> 2
        left_out = 0
        for pad in range(_PADS):
            bit = 1 << pad
            level = levels[pad]
            baseline = baselines[pad]
            state = FREE
            low = 0
            if level < shorted:
                state = NEVER_RISES
            elif felt & bit:
                # A hand, however long it stays, has a code, or moves, or covers several rings.
                alone = 0
                if not coded & bit:
                    alone = holds[_ALONE + pad] + 1
                    if alone <= stuck:
                        still = holds[_STILL + pad] + 1
                        moved = level - holds[_MARK + pad]
                        if moved >= limit[_TREMOR] or 0 - moved >= limit[_TREMOR]:
                            holds[_MARK + pad] = level
                            alone = 0
                            still = 0
                        elif beside & bit:
                            alone = stuck if still >= still_hand else 0  # a spill, after all
                        holds[_STILL + pad] = still
                    elif alone > adopt:
                        alone = adopt
                else:
                    holds[_STILL + pad] = 0
                holds[_ALONE + pad] = alone
                if alone < stuck:
                    state = TOUCHED
                elif overrun & bit:
                    state = NEVER_FALLS
                else:
                    state = STUCK
                    if alone >= adopt:
                        baselines[pad] = UNKNOWN
            else:
                holds[_ALONE + pad] = 0
                holds[_STILL + pad] = 0
                if overrun & bit:
                    state = NEVER_FALLS
                elif (level + stirring) << 8 < baseline:
                    # No hand makes a pad faster: the baseline is new, or was learnt under one.
                    low = low_rounds[pad] + 1
                    low_sums[pad] = level if low == 1 else low_sums[pad] + level
                    if low == _RELEARN_ROUNDS:
                        baselines[pad] = low_sums[pad] * (256 // _RELEARN_ROUNDS)
                        low = 0
                elif not frozen:
                    # Fast enough for warmth and damp, too slow for a hand.
                    baselines[pad] = baseline + drift if level << 8 > baseline else baseline - drift
            low_rounds[pad] = low
            states[pad] = state
            if state >= STUCK:
                left_out |= bit
        return left_out & int(self.fitted)
