"""Routes, and whether a "no" is barred or only unknown."""

import random
from pathlib import Path

import pytest

from epf_reasoning.knowledge.knowledge_base import KnowledgeBase
from epf_reasoning.reasoner.engine import Reasoner
from epf_reasoning.reasoner.why_not.remedy import remedy
from tests.reasoner.why_not.support import all_plain, ask, axioms, causes

HOSPITAL = "hospital.ttl hospital.rules"


def why_not(files, fact):
    folder = Path(__file__).parent / "cases"
    return KnowledgeBase.load(*(folder / name for name in files.split())).why_not(fact)


@pytest.mark.parametrize(
    ("files", "fact", "cause", "status"),
    [
        ("route.rules", "bot canReach lab", "door1|isOpen", "barred"),
        (HOSPITAL, "tug canDeliver linen", "liftB|isInService", "barred"),
        (HOSPITAL, "tug canDeliver blood", "c3|isClear", "barred"),
        (HOSPITAL, "tug canDeliver morphine", "d3|isOpen", "unknown"),  # it may take the badge
        ("bank.rules", "al a Eligible", "a1|isFrozen", "barred"),
        ("ill_typed.ttl", "cup isClean true", "cup|isClean", "unknown"),
    ],
)
def test_the_cause_and_the_status(files, fact, cause, status):
    found = why_not(files, fact)
    assert (found.missing, found.status) == (
        (f"{cause}|boolean#true",) if "a1" not in cause else (f"{cause}|boolean#false",),
        status,
    )


def test_a_part_that_a_transitive_property_would_pass_on_gives_a_caveat():
    assert why_not("arm.ttl", "rover a Manipulator").caveats


STEP = "from(?d, ?a), to(?d, ?b), open(?d, true)"
RULES = {
    "left": f"at(?r, ?a) -> reach(?r, ?a); reach(?r, ?a), {STEP} -> reach(?r, ?b); me at r0",
    "right": f"{STEP} -> reach(?a, ?b); {STEP}, reach(?b, ?c) -> reach(?a, ?c)",
    "transitive": f"{STEP} -> reach(?a, ?b); reach Characteristic Transitive",
    "derived": f"{STEP} -> next(?a, ?b); reach(?r, ?a), next(?a, ?b) -> reach(?r, ?b); me reach r0",
}


def route(shape, doors, goal):
    text = RULES[shape]
    for n, (start, end, state) in enumerate(doors):
        text += f";d{n} from r{start}; d{n} to r{end}" + (f"; d{n} open {state}" if state else "")
    return ask(text, f"{'me' if ' me ' in text else 'r0'} reach r{goal}")


@pytest.mark.parametrize("shape", RULES)
@pytest.mark.parametrize("length", [3, 20, 200])
def test_the_shut_door_of_a_route_is_named(shape, length):
    rng = random.Random(f"{shape}{length}")
    shut = rng.randrange(length)
    doors = [(n, n + 1, "false" if n == shut else "true") for n in range(length)]
    doors += [(n, rng.randrange(n), "true") for n in rng.sample(range(1, length), 2)]
    found = route(shape, doors, length)
    assert (causes(found), found.status) == ([f"false: d{shut} open true"], "barred")


@pytest.mark.parametrize("shape", RULES)
def test_a_route_is_barred_only_if_the_unknown_doors_could_not_open_it(shape):
    statuses = set()
    for seed in range(15):
        rng = random.Random(seed)
        doors = [(*rng.sample(range(5), 2), rng.choice(["true", "false", None])) for _ in range(8)]

        def reached(*states, doors=doors):
            rooms = {0}
            for _ in doors:
                rooms |= {end for start, end, state in doors if start in rooms and state in states}
            return 4 in rooms

        if not reached("true") and reached("true", "false", None):
            statuses.add(status := route(shape, doors, 4).status)
            assert (status == "barred") == (not reached("true", None)), seed
    assert statuses == {"barred", "unknown"}


@pytest.mark.parametrize("shape", ["left", "right"])
@pytest.mark.parametrize("seed", range(4))
def test_the_missing_link_of_a_route_is_named(shape, seed):
    rng = random.Random(seed)
    links = [f"d{n} {end}" for n in range(60) for end in (f"from r{n}", f"to r{n + 1}")]
    lost = links.pop(rng.randrange(len(links)))
    text = ";".join([RULES[shape], *links, *(f"d{n} open true" for n in range(60))])
    found = ask(text, f"{'me' if shape == 'left' else 'r0'} reach r60")
    assert (causes(found), found.status) == ([f"unknown: {lost}"], "unknown")


def test_the_other_barred_route_is_recorded():
    found = route("left", [(0, 2, "false"), (0, 1, "false"), (1, 2, "true")], 2)
    assert causes(found) == ["false: d0 open true"]
    assert all_plain(gap.condition for gap in found.others) == ["d1 open true"]


def test_a_class_may_follow_from_any_other_member_of_it():
    rule = "Alarmed(?a), Siren(?b), armed(?b, true) -> Alarmed(?b)"
    found = ask(f"{rule}; detector a Alarmed; horn a Siren", "horn a Alarmed")
    assert causes(found) == ["unknown: horn armed true"]


def test_the_remedy_makes_the_fact_hold():
    text = "on(?x, true), Lit(?x), absent(in(?b, ?x)) -> Ok(?x); a on false; b in a; c in a"
    reasoner, found = Reasoner(axioms(text)), ask(text, "a a Ok")
    changes = remedy(reasoner, found)
    reasoner.update(
        add=[c.fact for c in changes if c.action != "remove"],
        remove=[c.old or c.fact for c in changes if c.action != "add"],
    )
    assert reasoner.holds(found.fact)


def test_the_remedy_for_a_comparison_is_a_value_that_meets_it():
    text = "width(?x, ?w), lessThan(?w, 71) -> Fits(?x); a width 140"
    [change] = remedy(Reasoner(axioms(text)), ask(text, "a a Fits"))
    assert all_plain([change.old, *change.needs]) == ["a width 140", "lessThan(?new0, 71)"]


def test_a_duty_is_unknown_where_nothing_is_recorded():
    rule = "allergy(?p, ?a), has(?f, ?a), strong(?a, true) -> mustAvoid(?p, ?f)"
    assert (
        ask(rule + "; soup has salt; salt strong false", "ann mustAvoid soup").status == "unknown"
    )


def test_values_without_an_order_are_not_false():
    [gap] = ask('v(?x, ?v), lessThan(?v, 5) -> Low(?x); a v "few"', "a a Low").gaps
    assert (gap.refuted, gap.doubt) == (False, "incomparable")


def test_an_absence_fails_through_what_is_present():
    found = ask(
        "Hall(?c), absent(in(?x, ?c), Bed(?x)) -> Clear(?c); c a Hall; b in c; b a Bed", "c a Clear"
    )
    assert (all_plain(found.gaps[0].actual), found.status) == (["b in c", "b Type Bed"], "barred")


def test_a_total_is_given_with_its_members():
    rule = "Tray(?t), sum(?s, ?w, on(?o, ?t), kg(?o, ?w)), lessThan(?s, 5) -> Light(?t);"
    [gap] = ask(rule + "t a Tray; a on t; a kg 3; b on t; b kg 4", "t a Light").gaps
    assert all_plain([gap.condition]) == ["lessThan(7, 5)"]
    assert {"a kg 3", "b kg 4"} <= set(all_plain(gap.actual))


def test_an_invalid_value_is_not_false():
    [failure] = why_not("ill_typed.ttl", "cup isClean true").failed
    assert (failure.refuted, failure.doubt) == (False, "invalid")


def test_a_time_with_a_zone_is_not_compared_with_one_without():
    text = """due(?x, ?a), at(?x, ?b), lessThan(?b, ?a) -> Early(?x)
    p due "2026-01-01T10:00:00Z"^^xsd:dateTime; p at "2026-01-01T11:00:00"^^xsd:dateTime"""
    found = ask(text, "p a Early")
    assert (found.gaps[0].doubt, found.status) == ("incomparable", "unknown")


def test_the_other_account_and_the_open_way_are_recorded():
    text = """has(?c, ?a), balance(?a, ?b), greaterThan(?b, 1000), frozen(?a, false) -> Ok(?c)
    al has a1; a1 balance 5000; a1 frozen true; al has a2; a2 balance 10; a2 frozen false"""
    found = ask(text, "al a Ok")
    assert all_plain(gap.condition for gap in found.others) == ["greaterThan(10, 1000)"]
    found = ask(text + "; al has a3; a3 balance 2000", "al a Ok")
    assert found.status == "unknown"
    assert all_plain(gap.condition for gap in found.unsettled) == ["a3 frozen false"]
