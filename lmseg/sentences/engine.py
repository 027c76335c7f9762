"""The engine's calls for sentence boundaries."""

from lmseg.segmenter.engine import SegmentingEngine


class SentenceEngine(SegmentingEngine):
    pass
