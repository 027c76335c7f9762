"""The engine's calls for orthography."""

from lmseg.segmenter.engine import SegmentingEngine


class SpellingEngine(SegmentingEngine):
    pass
