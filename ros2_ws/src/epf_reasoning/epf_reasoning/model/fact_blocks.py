"""Very many facts, kept as blocks: cutting one door can part half a million pairs of rooms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import chain, product
from typing import Any, NamedTuple

from epf_reasoning.model.axioms import Fact
from epf_reasoning.model.render import Namer

_new_fact = partial(tuple.__new__, Fact)


class Block(NamedTuple):
    """The facts that relate each of the subjects to each of the objects."""

    subjects: Sequence[str]
    predicate: str
    objects: Sequence[str]


class FactBlocks(Sequence[Fact]):
    """Some facts, followed by those of some blocks. A `Fact` is made only when it is asked for."""

    def __init__(self, facts: Sequence[Fact], blocks: Sequence[Block]) -> None:
        self.facts, self.blocks = facts, blocks

    def __len__(self) -> int:
        return len(self.facts) + sum(len(b.subjects) * len(b.objects) for b in self.blocks)

    def __iter__(self) -> Iterator[Fact]:
        triples = (product(b.subjects, (b.predicate,), b.objects) for b in self.blocks)
        return chain(self.facts, map(_new_fact, chain.from_iterable(triples)))

    @cached_property
    def _listed(self) -> tuple[Fact, ...]:
        return tuple(self)

    def __getitem__(self, at: Any) -> Any:
        return self._listed[at]


def texts(facts: Iterable[Fact], name: Namer) -> tuple[str, ...]:
    """The text of each fact. In blocks, each name is shortened only once."""
    blocks: Sequence[Block] = ()
    short = name
    if type(facts) is FactBlocks:
        blocks, short = facts.blocks, cache(name)
        facts = facts.facts
    found = []
    for fact in facts:
        found.append(fact.text(short))
    for subjects, predicate, objects in blocks:
        ends = list(map(short, objects))
        for subject in subjects:
            start = Fact(subject, predicate, objects[0]).text(short).removesuffix(ends[0])
            found += [start + end for end in ends]
    return tuple(found)
