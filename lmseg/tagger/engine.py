"""The engine's calls for tagging. Each takes the `tagset`, `method` and `classifier` of `lmseg tag`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, TypedDict, Unpack

from lmseg.errors import LmsegError
from lmseg.morphology import rulebook
from lmseg.segmenter.engine import require_text, require_tokens
from lmseg.segmenter.passage import Passage
from lmseg.segmenter.views import Viewer
from lmseg.sentences.engine import SentenceEngine
from lmseg.tagger.result import Tagging, Token
from lmseg.text.passages import spaced
from lmseg.text.table import Table

if TYPE_CHECKING:
    from lmseg.tagger.explain import Reason
    from lmseg.tagger.part import Workshop
    from lmseg.tagger.session import Session

CLASSIFIERS = ("ib1", "timbl")


class Choices(TypedDict, total=False):
    tagset: str
    method: str
    classifier: str


class TaggingEngine(SentenceEngine):
    @cached_property
    def workshop(self) -> "Workshop":
        """The model's tagger, under the user's rules."""
        from lmseg.tagger import rulefiles
        from lmseg.tagger.part import Knowledge, Workshop

        knowledge = Knowledge.of(self.model.part("tagger"))
        files = rulebook.user_files(self.options.rules, "tagger")
        knowledge.rules = rulefiles.applied(knowledge.rules, files, knowledge.settings["tags"] == "ud")
        return Workshop(knowledge, self.segmenter, self.schemes)

    @cached_property
    def _sessions(self) -> dict[tuple[str, str, str], "Session"]:
        return {}

    def session(self, tagset: str = "ud", method: str = "hybrid", classifier: str = "ib1") -> "Session":
        """Not safe to use from two threads, as the calls below are."""
        with self._lock:
            if (tagset, method, classifier) not in self._sessions:
                self._sessions[tagset, method, classifier] = self._open(tagset, method, classifier)
            return self._sessions[tagset, method, classifier]

    def _open(self, tagset: str, method: str, classifier: str) -> "Session":
        from lmseg.tagger.session import Session
        from lmseg.tagger.tagsets import Tagset

        if classifier not in CLASSIFIERS:
            raise LmsegError(f"No classifier is named {classifier!r}. Use one of: {', '.join(CLASSIFIERS)}.")
        workshop, keep_marks = self.workshop, self.options.keep_marks
        is_universal = workshop.knowledge.settings["tags"] == "ud"
        if tagset == "apt" and not is_universal:
            raise LmsegError(
                f"{self.model.folder}: its tagger has a tagset of its own. Leave out the tagset."
            )
        tagger = workshop.tagger(method, keep_marks)
        if classifier == "timbl":
            from lmseg.tagger.timbl import hand_over

            hand_over(tagger.decider, workshop.knowledge)
        calibration = self.segmenter.about["calibration"][self.options.scorer]
        viewer = Viewer(workshop.printer(keep_marks), calibration, self.viewer().latin)
        names = Tagset(workshop.knowledge.rules, tagset, self.segmenter.grammar.alphabet)
        return Session(tagger, names, viewer, is_universal)

    def _sentence_passages(self, text: str, weigh: bool) -> Iterator[tuple[int, Passage, list[int]]]:
        for offset, passage in self.passages(text, weigh=weigh):
            spans = self.sentence_spans(text[offset : offset + len(passage.text)])
            yield offset, passage, [end for _, end in spans]

    def tag(self, text: str, **choices: Unpack[Choices]) -> Tagging:
        """Segment raw text, and tag each word and clitic."""
        require_text(text, "tag")
        from lmseg.tagger.session import tokens_of

        return Tagging(chain.from_iterable(map(tokens_of, self.tagged_tables(text, False, **choices))))

    def tagged_tables(self, text: str, weigh: bool = True, **choices: Unpack[Choices]) -> Iterator[Table]:
        """As `tables`, with labels."""
        session = self.session(**choices)
        for offset, passage, ends in self._sentence_passages(text, weigh):
            with self._lock:
                table = session.table(passage, ends, text, offset)
            yield table

    def tag_text(self, text: str, *, features: bool = False, **choices: Unpack[Choices]) -> str:
        """What `lmseg tag` prints, line for line. It is faster than `tag`, as it keeps no offsets."""
        require_text(text, "tag_text")
        session, parts = self.session(**choices), []
        for _, passage, ends in self._sentence_passages(text, False):
            with self._lock:
                parts.append(session.text(passage, ends, features))
        return spaced(parts)

    def tag_tokens(self, tokens: Iterable[str], **choices: Unpack[Choices]) -> Tagging:
        """Tag one sentence whose clitics are already cut. Offsets count a space between tokens."""
        from lmseg.tagger.conventions import regroup

        tokens = require_tokens(tokens, "tag")
        arabic = self._in_arabic(tokens)
        groups = regroup(zip(arabic), self.workshop.knowledge.rules)
        return self._tag_cut(tokens, [arabic[group[0] : group[-1] + 1] for group in groups], choices)

    def tag_words(self, words: Sequence[Sequence[str]], **choices: Unpack[Choices]) -> Tagging:
        """As `tag_tokens`, for a sentence that shows which tokens are written as one word."""
        tokens = require_tokens(chain.from_iterable(words), "tag")
        return self._tag_cut(tokens, [self._in_arabic(word) for word in words if word], choices)

    def _in_arabic(self, tokens: Sequence[str]) -> Sequence[str]:
        return [self._prepare(token)[0] for token in tokens] if self._reads_latin else tokens

    def _tag_cut(self, tokens: list[str], words: list[Sequence[str]], choices: Choices) -> Tagging:
        session = self.session(**choices)
        with self._lock:
            return Tagging(session.tokens(tokens, words))

    def explain_tags(
        self, text: str, *, top: int = 5, **choices: Unpack[Choices]
    ) -> list[tuple[Token, list["Reason"]]]:
        """Each token, with the rule and the `top` neighbours behind its tag and each of its features."""
        from lmseg.tagger.explain import Explainer

        decider = self.session(**choices).tagger.decider
        explainer = Explainer(decider, self.workshop.knowledge, choices.get("method", "hybrid"), max(top, 1))
        with self._lock, explainer.watching():
            return list(zip(self.tag(text, **choices), explainer.reasons, strict=True))
