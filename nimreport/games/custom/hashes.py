"""A set of 64-bit hashes in one array: for millions, several times quicker than `set`."""

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint64]

_SCATTER = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ / φ


class Hashes:
    """Open addressing, with 0 for a free slot. The lowest bit of a hash is not looked at."""

    def __init__(self) -> None:
        self._slots: Keys = np.zeros(1 << 10, np.uint64)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, hashes: NDArray[np.int64]) -> NDArray[np.intp]:
        """The index of each that was new; of equal ones, the first."""
        keys, where = np.unique(hashes.view(np.uint64) | np.uint64(1), return_index=True)
        if (needed := 2 * (self._count + len(keys))) > len(self._slots):
            kept = self._slots[self._slots != 0]
            self._slots = np.zeros(2 << needed.bit_length(), np.uint64)
            self._put(kept)
        new = where[self._put(keys)]
        self._count += len(new)
        return np.sort(new)

    def _put(self, keys: Keys) -> NDArray[np.bool_]:
        slots, size = self._slots, len(self._slots)
        scattered = (keys ^ (keys >> np.uint64(32))) * _SCATTER
        at = (scattered >> np.uint64(65 - size.bit_length())).astype(np.intp)
        new, left = np.zeros(len(keys), np.bool_), np.arange(len(keys))
        while len(left):
            free = slots[at] == 0
            slots[at[free]] = keys[free]  # of several that want one slot, one gets it
            home = slots[at] == keys
            new[left[free & home]] = True
            keys, left, at = keys[~home], left[~home], (at[~home] + 1) % size
        return new
