"""A sample of texts that does not depend on their order."""

import heapq
import zlib
from collections.abc import Iterable


def steady_sample(texts: Iterable[str], size: int) -> list[str]:
    """The same texts give the same sample, in the same order, however their rows are sorted."""
    ranked = ((zlib.crc32(text.encode(errors="replace")), text) for text in texts)
    return [text for _, text in heapq.nsmallest(size, ranked)]
