"""Everyday and robot sentences, drawn from a grammar that builds each formula with its sentence."""

from epf_trainer.data.everyday.logic import both
from epf_trainer.data.everyday.sentences import generate

__all__ = ["both", "generate"]
