"""Segmenters. A word's label is its pieces, joined by +."""

from lmseg.baselines.segmenter import bilstm, ours, peers, sos
from lmseg.baselines.segmenter.task import Segmenting

TASK = Segmenting
SYSTEMS = (
    ours.Full,
    ours.Trigram,
    ours.Default,
    peers.FrequentCuts,
    bilstm.Binary,
    bilstm.WithVectors,
    bilstm.Rewriting,
    sos.CatBoost,
    sos.Crf,
    peers.Morfessor,
    peers.Isri,
    peers.Arlstem,
    peers.Farasa,
)
