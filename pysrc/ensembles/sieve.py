"""Sending many examples down many small trees, 64 examples at a time.

A set of examples is a row of bits. A node's question parts its set in two, with one `&` for each word of 64 bits,
where a walk would look up a node and a value for each example.
"""

import numpy as np
from numpy.typing import NDArray

from .arrays import Floats, Indices

Sets = NDArray[np.uint64]  # [..., word]

MOST_NODES = 256  # in a tree, so that a node's number fits in a byte
WORDS = 32  # at once, which bounds the memory


def sift(size: Indices, left: Indices, feature: Indices, threshold: Floats, X: Floats) -> NDArray[np.uint8]:
    """[tree, example] the number of the leaf reached. The nodes of trees of this `size` lie end to end."""
    tree, first = np.arange(len(size)).repeat(size), (size.cumsum() - size).repeat(size)
    number, asks = np.arange(len(tree)) - first, left > 0
    question = asks.cumsum() - 1

    def reached(columns: Floats) -> NDArray[np.uint8]:
        go_right = above(columns, feature[asks], threshold[asks])
        words = go_right.shape[1]
        in_leaf = np.zeros((2 ** int(size.max() - 1).bit_length(), len(size), words), dtype=np.uint64)
        node, sets = (number == 0).nonzero()[0], ~np.zeros((len(size), words), dtype=np.uint64)
        while len(node):
            goes_on = asks[node]
            leaf = node[~goes_on]
            in_leaf[number[leaf], tree[leaf]] = sets[~goes_on]
            node, sets = node[goes_on], sets[goes_on]
            right, child = sets & go_right.take(question[node], axis=0), first[node] + left[node]
            node, sets = np.concatenate([child, child + 1]), np.concatenate([sets ^ right, right])
        return holders(in_leaf)[:, : columns.shape[1]]

    return np.hstack([reached(X[start : start + 64 * WORDS].T) for start in range(0, len(X), 64 * WORDS)])


def above(columns: Floats, feature: Indices, threshold: Floats) -> Sets:
    """[question, word] the examples whose value of the feature is above the threshold."""
    m = columns.shape[1]
    found = np.empty((len(feature), (m + 63) // 64), dtype=np.uint64)
    for f, x in enumerate(columns):
        asking, order = (feature == f).nonzero()[0], x.argsort()
        # Row i holds the example with the i-th highest value, and then all the i highest.
        highest = np.zeros((m + 1, found.shape[1]), dtype=np.uint64)
        highest.view(np.uint8)[np.arange(m, 0, -1), order >> 3] = 128 >> (order & 7)
        count = m - x[order].searchsorted(threshold[asking], side="right")
        found[asking] = np.bitwise_or.accumulate(highest).take(count, axis=0)
    return found


def holders(sets: Sets) -> NDArray[np.uint8]:
    """From [set, tree, word] to [tree, example], the number of the set that holds the example.

    Its first bit says whether that is in the later half of the sets. Lay one half on the other, and ask again.
    """
    eights = np.zeros((sets.shape[1], 8 * sets.shape[2]), dtype=np.uint64)  # of bytes
    while len(sets) > 1:
        earlier, later = sets[: len(sets) // 2], sets[len(sets) // 2 :]
        eights <<= 1
        eights |= np.unpackbits(np.bitwise_or.reduce(later).view(np.uint8), axis=1).view(np.uint64)
        sets = earlier | later
    return eights.view(np.uint8)
