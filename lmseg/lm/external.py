"""A user's ARPA or binary model, read by KenLM."""

import math
import os
from typing import Any

from lmseg.errors import LmsegError
from lmseg.formats.reading import Source
from lmseg.lm.tokens import END, UNIT, UNKNOWN
from lmseg.lm.trigram import LanguageModel
from lmseg.text.foreign import NUMBER

MOST_STATES = 100_000


class KenLM(LanguageModel):
    """Numbers KenLM's words and states, since the search works in integers."""

    def __init__(self, path: Source) -> None:
        try:
            import kenlm
        except ImportError:
            raise LmsegError('--lm needs KenLM. Install the extra: pip install ".[kenlm]"') from None
        if not os.path.isfile(path):
            raise LmsegError(f"{os.fspath(path)}: no such file. Name an ARPA or KenLM binary model.")
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        try:
            self._model = kenlm.Model(os.fspath(path), config)
        except (OSError, UnicodeError) as error:
            raise LmsegError(
                f"{os.fspath(path)}: KenLM cannot read it: {error}. Name an ARPA or KenLM binary model."
            ) from None
        super().__init__(self._model.order, lee_tokens=NUMBER not in self._model)
        self._new_state = kenlm.State
        self._states: list[Any] = [kenlm.State(), kenlm.State()]
        self._model.NullContextWrite(self._states[0])
        self._model.BeginSentenceWrite(self._states[1])
        self._state_ids = {state: position for position, state in enumerate(self._states)}
        self._words = [UNKNOWN]
        self._word_ids = {UNKNOWN: 0}
        self.start = 1
        self.end = self.word_id(END)

    def word_id(self, token: str) -> int:
        if token not in self._word_ids:
            if not token.isprintable() or token not in self._model:
                return self.unknown
            self._word_ids[token] = len(self._words)
            self._words.append(token)
        return self._word_ids[token]

    def score(self, state: int, word: int) -> int:
        following = self._new_state()
        log10: float = self._model.BaseScore(self._states[state], self._words[word], following)
        self.state = self._state_ids.setdefault(following, len(self._states))
        if self.state == len(self._states):
            self._states.append(following)
        return round(max(log10, -99) * math.log(10) * UNIT)

    def forget(self) -> None:
        if len(self._states) > MOST_STATES:
            del self._states[2:]
            self._state_ids = {state: position for position, state in enumerate(self._states)}
