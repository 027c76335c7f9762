"""Finders of boundaries in text with no punctuation. A "sentence" here is a whole document."""

from lmseg.baselines.sentences import neural, ours
from lmseg.baselines.sentences.task import Unpunctuated

TASK = Unpunctuated
SYSTEMS = (
    ours.Detector,
    ours.Tuned,
    ours.Default,
    neural.Cnn,
    neural.Lstm,
    neural.TunedCnn,
    neural.TunedLstm,
)
