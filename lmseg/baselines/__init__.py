"""The systems that `lmseg compare` trains and scores, and the running of a comparison."""

from lmseg.baselines.saved import load
from lmseg.baselines.system import System

__all__ = ["System", "load"]
