"""Taggers. They are given the gold's tokens, with clitics already cut, and a label is a tag."""

from lmseg.baselines.tagger import memory, ours, peers
from lmseg.baselines.tagger.task import Tagging

TASK = Tagging
SYSTEMS = (
    ours.Hybrid,
    ours.Rules,
    ours.Memory,
    ours.Default,
    memory.Ib1,
    memory.IgTree,
    peers.FrequentTag,
    peers.Tnt,
    peers.Perceptron,
    peers.Crf,
)
