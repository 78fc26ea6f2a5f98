"""Find where in a text an answer was taken from."""

import re

from kenmore.corpus.document import Mention


class Aligner:
    def __init__(self, text: str) -> None:
        self.text = text

    def find(self, mention: Mention) -> list[tuple[int, int]]:
        """The start and end of each occurrence."""
        words = r"\s+".join(map(re.escape, mention.text.split()))
        return [m.span() for m in re.finditer(rf"(?<!\w){words}(?!\w)", self.text, re.IGNORECASE)]
