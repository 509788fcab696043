"""Puts a proof, a failed proof or a list of facts into English."""

__all__ = [
    "answers",
    "calculations",
    "chains",
    "claims",
    "general_truths",
    "grammar",
    "participants",
    "predicates",
    "reasons",
    "referring",
    "scene",
    "sources",
    "totals",
]
