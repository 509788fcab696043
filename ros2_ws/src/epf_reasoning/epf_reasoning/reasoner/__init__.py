"""An incremental rule engine that can say why each fact holds, or why it does not.

Others use `engine.Reasoner`, `why_not.diagnosis.why_not` and `entails.conclusions.entails`.
"""

__all__ = ["builtins", "compile", "engine", "entails", "matching", "rolling_up", "store", "why_not"]
