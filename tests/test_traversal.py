"""Going through graphs, with cycles and shared nodes."""

from hypothesis import given
from hypothesis import strategies as st

from epf_reasoning.traversal import post_order, reached, unique

NODES = st.integers(0, 7)
GRAPHS = st.fixed_dictionaries({node: st.lists(NODES, max_size=3) for node in range(8)})


def test_the_nearest_come_first():
    graph = {"a": "bc", "b": "da", "c": "d", "d": ""}
    assert "".join(reached("a", graph.get)) == "abcd"


@given(GRAPHS, st.lists(NODES))
def test_a_node_comes_once_and_after_what_it_leads_to_unless_that_leads_back(graph, starts):
    order = list(post_order(starts, graph.get))
    assert sorted(order) == sorted(reached(starts, graph.get))
    for place, node in enumerate(order):
        for following in graph[node]:
            assert following in order[:place] or node in reached([following], graph.get)


def test_a_long_chain_needs_no_recursion():
    assert next(post_order([0], lambda node: [node + 1] * (node < 50_000))) == 50_000


def test_unique_reads_no_further_than_it_is_asked_to():
    items = iter("aabac")
    found = unique(items)
    assert [next(found), next(found)] == ["a", "b"]
    assert "".join(items) == "ac"
