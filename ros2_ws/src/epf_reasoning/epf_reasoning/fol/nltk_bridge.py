"""Checks formulas against NLTK, which is optional and slow to import."""

from functools import reduce
from typing import Any

from epf_reasoning.fol import formulas as f
from epf_reasoning.fol.parser import parse
from epf_reasoning.fol.printer import variable_names
from epf_reasoning.model.errors import EpfError, optional_import

_CLASSES = {
    f.Equals: "EqualityExpression",
    f.Not: "NegatedExpression",
    f.And: "AndExpression",
    f.Or: "OrExpression",
    f.Implies: "ImpExpression",
    f.Iff: "IffExpression",
    f.ForAll: "AllExpression",
    f.Exists: "ExistsExpression",
}


def nltk_reads_alike(text: str) -> bool:
    """Whether NLTK's own parser gives a closed formula the meaning that ours does."""
    logic = optional_import("nltk.sem.logic", "nltk")
    try:
        return bool(logic.Expression.fromstring(text) == _to_nltk(parse(text)))
    except (EpfError, logic.LogicalExpressionException):
        return False


def _to_nltk(formula: f.Formula) -> Any:
    """The `nltk.sem.logic.Expression` with the same meaning."""
    logic, names = optional_import("nltk.sem.logic", "nltk"), variable_names(formula)

    def convert(node: f.Formula | f.Term) -> Any:
        if isinstance(node, f.Variable):
            return logic.VariableExpression(logic.Variable(names[node.name]))
        below = [convert(part) for part in f.parts(node)]
        if isinstance(node, f.Predicate | f.Function):
            head = logic.VariableExpression(logic.Variable(node.name))
            return reduce(logic.ApplicationExpression, below, head)
        make = getattr(logic, _CLASSES[type(node)])
        if isinstance(node, f.ForAll | f.Exists):
            return make(logic.Variable(names[node.variable.name]), *below)
        if not below:
            truth = logic.Expression.fromstring("all x.(x = x)")
            return truth if isinstance(node, f.And) else -truth
        return reduce(make, below) if isinstance(node, f.And | f.Or) else make(*below)

    return convert(formula)
