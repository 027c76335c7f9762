"""Restorers of spelling. A token is a collapsed word, and its label the word as it should be spelt."""

from lmseg.baselines.spelling import boosted, simple
from lmseg.baselines.spelling.task import Restoring

TASK = Restoring
SYSTEMS = (simple.Speller, simple.Default, simple.Commonest, boosted.LightGbm)
