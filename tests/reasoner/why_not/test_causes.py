import os
import subprocess
import sys
from pathlib import Path

import pytest

from epf_reasoning.model.errors import EpfError
from epf_reasoning.model.work import Budget, BudgetError
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.reasoner.why_not.diagnosis import why_not
from tests.reasoner.why_not.support import all_plain, ask, axioms, causes, plain

GRASP = """
Claw SubClassOf Gripper
Ready EquivalentTo (has some (Gripper and (busy value false))) and (has some Planner)
(isIn o isAt o isNear) SubPropertyOf reachableBy
Ready(?a), reachableBy(?o, ?a), has(?a, ?g), Gripper(?g), opens(?g, ?w), width(?o, ?v), greaterThan(?w, ?v) -> canGrasp(?a, ?o)
bot has planner; planner a Planner
bot has left; left a Claw; left busy false; left opens 50
bot has right; right a Claw; right busy false; right opens 70
mug isIn box; box isAt table; table isNear bot; mug width 40
"""  # noqa: E501


def grasp(*changes):
    text = GRASP
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return ask(text, "bot canGrasp mug")


def test_a_failed_comparison_gives_the_values_of_the_gripper_that_comes_nearest():
    [gap] = grasp(("width 40", "width 140")).gaps
    assert (plain(gap.condition), gap.refuted) == ("greaterThan(70, 140)", True)
    assert all_plain(gap.actual) == ["right opens 70", "mug width 140"]
    assert all_plain(gap.links) == ["bot has right"]


def test_a_definition_is_descended_to_the_value_that_is_wrong():
    [gap] = grasp(("busy false", "busy true")).gaps
    assert (plain(gap.condition), gap.refuted) == ("left busy false", True)
    assert all_plain(gap.actual) == ["left busy true"]
    assert all_plain(gap.blocks) == ["bot Type Ready"]


def test_a_gripper_is_never_supposed_to_be_a_planner():
    found = grasp(("bot has planner; planner a Planner", ""))
    assert causes(found) == ["unknown: bot Type (has some Planner)"]


def test_a_spare_part_is_named_but_anothers_is_not():
    assert causes(grasp(("bot has planner;", ""))) == ["unknown: bot has planner"]
    assert causes(grasp(("bot has planner", "rover has planner"))) == [
        "unknown: bot Type (has some Planner)"
    ]


def test_a_broken_chain_is_followed_from_where_the_thing_is():
    [gap] = grasp(("mug isIn box", "mug isIn crate; crate isAt shelf")).gaps
    assert (plain(gap.condition), gap.refuted) == ("shelf isNear bot", False)
    assert all_plain(gap.links) == ["mug isIn crate", "crate isAt shelf"]
    assert all_plain(gap.blocks) == ["mug reachableBy bot"]


def test_a_chain_written_from_the_robots_side_still_starts_at_the_thing():
    text = """covers(?a, ?z), isAt(?c, ?z), isIn(?o, ?c) -> reaches(?a, ?o)
    bot covers table; box isAt table; mug isIn crate; crate isAt shelf"""
    assert causes(ask(text, "bot reaches mug")) == ["unknown: bot covers shelf"]


def test_one_of_several_equally_good_places_is_not_guessed():
    [gap] = grasp(("mug isIn box", "crate isAt table")).gaps
    assert plain(gap.condition).startswith("mug isIn ?")


def test_a_missing_value_is_one_gap_with_its_constraint():
    [gap] = grasp(("; mug width 40", "")).gaps
    assert (plain(gap.condition), gap.refuted) == ("mug width ?v", False)
    assert [need.name[-11:] for need in gap.needs] == ["greaterThan"]


def test_every_independent_cause_is_reported():
    found = grasp(("busy false", "busy true"), ("table isNear bot;", ""), ("width 40", "width 90"))
    assert causes(found) == [
        "false: left busy false",
        "unknown: table isNear bot",
        "false: greaterThan(70, 90)",
    ]


def test_the_context_names_everything_that_a_gap_mentions():
    found = grasp(("width 40", "width 140; mug a Mug"))
    assert {"right Type Claw", "mug Type Mug"} <= set(all_plain(found.context.classes))


TWO = "Lifter EquivalentTo has min 2 Gripper; bot has l; bot has r; l a Gripper; "


def test_two_grippers_that_are_not_said_to_differ():
    [gap] = ask(TWO + "r a Gripper", "bot a Lifter").gaps
    assert (plain(gap.condition), gap.refuted) == ("l DifferentFrom r", False)
    assert all_plain(gap.blocks) == ["bot Type (has min 2 Gripper)"]
    assert all_plain(gap.links) == ["bot has l", "bot has r"]


@pytest.mark.parametrize("other", ["r a Camera", "r sameAs l"])
def test_one_gripper_is_too_few(other):
    [gap] = ask(TWO + other, "bot a Lifter").gaps
    assert plain(gap.condition) == "bot Type (has min 2 Gripper)"
    assert all_plain(gap.actual) == ["bot has l"]


PLACES = "in Characteristic Transitive; kitchen a Room; hall a Room; cup in box; "
CASES = {
    "nothing derives it": ("a p b", "a q b", "unknown: a q b"),
    "other boolean": ("a on true", "a on false", "false: a on false"),
    "other value": ("a tag 1", "a tag 2", "unknown: a tag 2"),
    "functional value": ("tag Characteristic Functional; a tag 1", "a tag 2", "false: a tag 2"),
    "functional, maybe same": ("p Characteristic Functional; a p b", "a p c", "unknown: a p c"),
    "functional, different": (
        "p Characteristic Functional; a p b; b differentFrom c",
        "a p c",
        "false: a p c",
    ),
    "negative assertion": ("not(a p b); q(?x, ?y) -> p(?x, ?y)", "a p b", "false: a p b"),
    "negative assertion, by value": ("not(a v 1)", "a v 1.0", "false: a v decimal#1.0"),
    "complement": ("a a not C", "a a C", "false: a Type C"),
    "disjoint": ("B SubClassOf D; C DisjointWith D; a a B", "a a C", "false: a Type C"),
    "asymmetric": ("p Characteristic Asymmetric; b p a", "a p b", "false: a p b"),
    "range": ("p Range C; C DisjointWith D; b a D", "a p b", "false: a p b"),
    "same": ("a differentFrom b", "a sameAs b", "false: a SameAs b"),
    "facet": (
        "Low EquivalentTo c some xsd:integer[< 20]; a c 90",
        "a a Low",
        "false: lessThan(90, 20)",
    ),
    "derived rival": (
        "Low DisjointWith High; c(?x, ?v), lessThan(?v, 20) -> Low(?x);"
        "c(?x, ?v), greaterThan(?v, 80) -> High(?x); a c 90",
        "a a Low",
        "false: lessThan(90, 20)",
    ),
    "through a subclass": (
        "Hot SubClassOf Risky; t(?x, ?v), greaterThan(?v, 60) -> Hot(?x); a t 20",
        "a a Risky",
        "false: greaterThan(20, 60)",
    ),
    "not through a far subclass": (
        "Car SubClassOf Asset; Car EquivalentTo has some Wheel; a a Mug",
        "a a Asset",
        "unknown: a Type Asset",
    ),
    "through an inverse": (
        "p InverseOf q; on(?x, true), r(?x, ?y) -> q(?x, ?y); b r a; b on false",
        "a p b",
        "false: b on true",
    ),
    "nearest rule": (
        "A(?x), B(?x), C(?x) -> D(?x); on(?x, true) -> D(?x); a on false",
        "a a D",
        "false: a on true",
    ),
    "nearest branch": (
        "Ok EquivalentTo Spare or (Tool and (on value true)); a a Tool; a on false",
        "a a Ok",
        "false: a on true",
    ),
    "no branch is nearer": ("Ok EquivalentTo A or B", "a a Ok", "unknown: a Type (A or B)"),
    "only": (
        "Ok EquivalentTo p only C; C DisjointWith D; a p b; b a D",
        "a a Ok",
        "false: a Type (p only C)",
    ),
    "value that a rule computes": (
        "w(?x, ?w), h(?x, ?h), multiply(?s, ?w, ?h) -> area(?x, ?s);"
        "area(?x, ?s), lessThan(?s, 9) -> Small(?x); a w 2",
        "a a Small",
        "unknown: a h ?h",
    ),
    "transitive": (PLACES + "box in van", "cup in hall", "unknown: van in hall"),
    "transitive, beside": (PLACES + "box in kitchen", "cup in hall", "unknown: box in hall"),
    "transitive, around": (
        PLACES + "box in home; hall in home",
        "cup in hall",
        "unknown: box in hall",
    ),
    "transitive, circle": (PLACES + "box in cup", "cup in hall", "unknown: box in hall"),
    "recursive rule": (
        "(on o at) SubPropertyOf at; cup on tray; tray on desk",
        "cup at lab",
        "unknown: desk at lab",
    ),
    "rules in a circle": ("A(?x) -> B(?x); B(?x) -> A(?x)", "a a A", "unknown: a Type B"),
    "a way out of a circle": (
        "A(?x) -> B(?x); B(?x) -> A(?x); on(?x, true) -> A(?x); a on false",
        "a a B",
        "false: a on true",
    ),
    "class that needs itself": ("L EquivalentTo next some L", "a a L", "unknown: a Type L"),
    "unconnected condition": (
        "Bot(?b), Alarm(?x), on(?x, true) -> Halted(?b); a a Bot; bell a Alarm; bell on false",
        "a a Halted",
        "false: bell on true",
    ),
    "second thing": (
        "has(?x, ?a), has(?x, ?b), G(?a), G(?b), differentFrom(?a, ?b) -> Two(?x); a has l; l a G",
        "a a Two",
        "unknown: a Type (has some (G and (not {l})))",
    ),
    "class that the rule pairs": (
        "has(?x, ?g), G(?g), Tuned(?g) -> Ok(?x); a has l; l a G; a has cam; cam a Camera",
        "a a Ok",
        "unknown: l Type Tuned",
    ),
    "no reason to pick one": (
        "Ok EquivalentTo has some G; a has l; a has r",
        "a a Ok",
        "unknown: a Type (has some G)",
    ),
    "domain of another kind": (
        "opens Domain G; has(?x, ?g), opens(?g, 5) -> Ok(?x); a has cam; cam a Camera",
        "a a Ok",
        "unknown: a Type (has some (opens value 5))",
    ),
    "class that its subclasses cover": (
        "P EquivalentTo M or W; M EquivalentTo P and (m value true);"
        "W EquivalentTo P and (m value false); a m true",
        "a a M",
        "unknown: a Type P",
    ),
    "the narrower of two missing things": (
        "Ok EquivalentTo (has some Tool) and (has some Saw); Saw SubClassOf Tool",
        "a a Ok",
        "unknown: a Type (has some Saw)",
    ),
    "outside the range of a derived property": (
        "p Range C; C DisjointWith D; b a D; q(?x, ?y), r(?x, ?y) -> p(?x, ?y)",
        "a p b",
        "false: a p b",
    ),
    "key": ("C HasKey (id); a a C; b a C; a id 1; b id 2", "a sameAs b", "unknown: a id 2"),
    "expression as the question": (
        "a p b; b on false",
        "a a p some (on value true)",
        "false: b on true",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_cause(name):
    text, question, cause = CASES[name]
    assert causes(ask(text, question)) == [cause]


def test_a_computed_argument_is_traced_to_its_facts():
    text = "w(?x, ?w), add(?t, ?w, 5), lessThan(?t, 71) -> Fits(?x); a w 70"
    [gap] = ask(text, "a a Fits").gaps
    assert plain(gap.condition) == "lessThan(75, 71)"
    assert (all_plain(gap.actual), all_plain(gap.computed)) == (["a w 70"], ["add(75, 70, 5)"])


def test_a_fact_that_holds_is_refused():
    with pytest.raises(EpfError, match="holds"):
        ask("a a A; A SubClassOf B", "a a B")


@pytest.mark.parametrize(
    ("ignored", "question", "bears"),
    [
        ("Mug(?x), swrlb:listConcat(?x, ?x) -> Clean(?x)", "a a Ok", True),
        ("Pan(?x), swrlb:listConcat(?x, ?x) -> Clean(?x)", "a a Ok", False),
        ("Mug(?x), swrlb:listConcat(?x, ?x) -> Red(?x)", "a a Ok", False),
        ("Mug SubClassOf Clean or Dirty", "a a Ok", True),
        ("Pan SubClassOf Clean or Dirty", "a a Ok", False),
        ("Mug SubClassOf Clean or Dirty; a a Dirty", "a a Ok", False),
        (
            "Mug EquivalentTo has some Handle; a has h; h a Handle; T EquivalentTo has min 2",
            "a a T",
            False,
        ),
        ("Clean EquivalentTo holds only Water", "a a Ok", True),
        ("Mug SubClassOf has some (Handle and Firm)", "a a Held", True),
        ("Mug SubClassOf has some Base", "a a Held", False),
        ("Mug SubClassOf has some Handle", "a has h", False),
    ],
)
def test_a_caveat_is_given_only_where_an_ignored_axiom_might_matter(ignored, question, bears):
    text = "Clean(?x) -> Ok(?x); has(?x, ?h), Handle(?h) -> Held(?x); a a Mug; "
    assert len(ask(text + ignored, question).caveats) == bears


def test_the_answer_follows_a_change_of_rules():
    reasoner, [fact] = Reasoner(axioms("a on false")), axioms("a a Ok")
    assert causes(why_not(reasoner, fact)) == ["unknown: a Type Ok"]
    reasoner.update(add=axioms("on(?x, true) -> Ok(?x)"))
    assert causes(why_not(reasoner, fact)) == ["false: a on true"]


def test_the_near_miss_is_found_among_very_many_candidates():
    crowd = "".join(f"bot sees t{n}; t{n} a Wall;" for n in range(1500))
    text = "sees(?a, ?d), Door(?d), open(?d, true) -> Free(?a);" + crowd
    found = ask(text + "bot sees z; z a Door; z open false", "bot a Free")
    assert causes(found) == ["false: z open true"]


def test_a_very_long_recursion_is_followed_to_its_end():
    chain = "".join(f"n{n} on n{n + 1};" for n in range(500))
    found = ask("(on o at) SubPropertyOf at;" + chain, "n0 at lab")
    assert (causes(found), found.caveats) == (["unknown: n500 at lab"], ())


def test_two_grippers_are_found_among_very_many_parts():
    screws = "".join(f"bot has a{n}; a{n} a Screw;" for n in range(300))
    assert causes(ask(screws + TWO + "r a Gripper", "bot a Lifter")) == [
        "unknown: l DifferentFrom r"
    ]


@pytest.mark.parametrize(("length", "cause"), [(40, "n39 p goal"), (101, "n0 far goal")])
def test_a_long_chain_is_followed_up_to_the_limit(length, cause):
    links = "".join(f"n{n} p n{n + 1};" for n in range(length - 1))
    found = ask(f"({' o '.join('p' * length)}) SubPropertyOf far;" + links, "n0 far goal")
    assert causes(found) == [f"unknown: {cause}"]
    assert bool(found.caveats) == (length > 100)


def test_long_bodies_nested_deeply_do_not_overflow_the_stack():
    text = f"({'p o ' * 15}at) SubPropertyOf at;" + "".join(f"n{n} p n{n + 1};" for n in range(600))
    found = ask(text, "n0 at lab")
    assert causes(found) == ["unknown: n600 at lab"]


def test_a_dense_recursion_ends():
    links = "".join(f"n{a} p n{b};" for a in range(14) for b in range(14) if a != b)
    text = "p(?x, ?y), p(?y, ?z), Ok(?z) -> Ok(?x); on(?x, true) -> Ok(?x);" + links
    assert causes(ask(text, "n0 a Ok"))[0].endswith("on true")


def test_the_scan_of_a_crowded_place_counts_against_the_budget():
    rule = "isOn(?o, ?t), weight(?o, ?w), greaterThan(?w, 50) -> Laden(?t);"
    reasoner = Reasoner(axioms(rule + "".join(f"m{n} isOn t; m{n} weight 9;" for n in range(900))))
    question = axioms("t a Laden")[0]
    with Budget(1_000_000):
        assert why_not(reasoner, question).gaps
    with pytest.raises(BudgetError), Budget(40_000):
        why_not(reasoner, question)


def test_the_facts_read_do_not_grow_with_the_scene():
    def facts_read(size):
        class Counting(Reasoner):
            count = 0

            def holds(self, fact):
                self.count += 1
                return super().holds(fact)

            def match(self, *pattern):
                for fact in super().match(*pattern):
                    self.count += 1
                    yield fact

        things = "".join(f"m{n} isIn b{n}; b{n} isAt table; m{n} width 9;" for n in range(size))
        reasoner = Counting(axioms(GRASP + things + "pan width 99; cup isIn crate"))
        for thing in "pan", "cup":
            why_not(reasoner, axioms(f"bot canGrasp {thing}")[0])
        return reasoner.count

    assert facts_read(100) == facts_read(600)


def test_the_answer_does_not_depend_on_hash_order():
    code = (
        "from tests.reasoner.why_not.test_causes import *\n"
        "print([ask(text, question) for text, question, _ in CASES.values()])"
    )
    root = Path(__file__).parents[3]
    answers = {
        subprocess.check_output(
            [sys.executable, "-c", code], cwd=root, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(answers) == 1
