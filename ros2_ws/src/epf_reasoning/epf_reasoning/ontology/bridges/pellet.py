"""A second opinion from the Pellet reasoner that ships inside owlready2.

Pellet reads only a file that we write, which has no imports.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from epf_reasoning.model import axioms as ax
from epf_reasoning.model.errors import EpfError, UnavailableError
from epf_reasoning.model.iris import NOTHING, STRING, THING, TYPE
from epf_reasoning.model.terms import Literal
from epf_reasoning.ontology.bridges import owlready
from epf_reasoning.ontology.namespaces import RESERVED, is_blank, is_standard_datatype, make_literal
from epf_reasoning.ontology.rdf import writer
from epf_reasoning.ontology.roles import BUILTIN, PROPERTY, roles
from epf_reasoning.traversal import reached

TIME_LIMIT = 300.0
"""Seconds for one run of Pellet."""

_MOST_RUNS = 8
_RELATION = re.compile(r"PROPINST: (\S+) (\S+) (\S+)")
_ATTRIBUTE = re.compile(r"DATAPROPVAL: (\S+) (\S+) literal\((.*),(\(\)|[^,]*),([^,]*)\)")
_CLASS = re.compile(r"( *)(\S+(?: = \S+)*)(?: - \((.*)\))?")


class InconsistentError(EpfError):
    """Pellet finds the ontology inconsistent, so it has no conclusions to compare."""


def conclusions(axioms: Iterable[ax.Axiom]) -> set[ax.Fact]:
    """Pellet's memberships and property values of named individuals, asserted ones included.

    Pellet does not report `sameAs`, `differentFrom` or membership of `owl:Thing`.
    """
    command = _command()
    logical: list[ax.Axiom] = [a for a in axioms if not isinstance(a, ax.Opaque | ax.Annotation)]
    logical += _missing_declarations(logical)
    has_rules = any(isinstance(axiom, ax.Rule) for axiom in logical)
    found: set[ax.Fact] = set()
    with tempfile.TemporaryDirectory(prefix="epf-") as folder:
        path = Path(folder) / "ontology.nt"
        # Pellet's rules miss memberships that its class reasoning finds later in the same run.
        # So its conclusions are given back to it, until they stop growing.
        for _ in range(_MOST_RUNS):
            writer.save(path, [*logical, *sorted(found, key=repr)], {})
            path.write_bytes(_as_ascii(path.read_text(encoding="utf-8")))
            new = set(_read_output(_run([*command, str(path)]))) - found
            found |= new
            if not new or not has_rules:
                break
    return found


def _command() -> list[str]:
    library = owlready.library()
    java = shutil.which(library.JAVA_EXE)
    if java is None:
        raise UnavailableError("Pellet needs Java; install it, as with apt install default-jre")
    jars = sorted((Path(str(library.__file__)).parent / "pellet").glob("*.jar"))
    return [
        *(java, "-Xmx2g", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"),
        *("-cp", os.pathsep.join(map(str, jars)), "pellet.Pellet", "realize"),
        *("--loader", "Jena", "--input-format", "N-Triples"),
        *("--infer-prop-values", "--infer-data-prop-values", "--ignore-imports"),
    ]


def _missing_declarations(axioms: list[ax.Axiom]) -> list[ax.Axiom]:
    """Pellet needs to be told the kinds that we read from use."""
    declared = {axiom.entity for axiom in axioms if isinstance(axiom, ax.Declaration)}
    kinds: dict[str, str] = {}
    for axiom in axioms:
        for iri, kind in roles(axiom):
            if kinds.get(iri, PROPERTY) == PROPERTY:
                kinds[iri] = kind
    return [
        ax.Declaration(iri, kind)  # type: ignore[arg-type]
        for iri, kind in kinds.items()
        if iri not in declared
        and kind not in (PROPERTY, BUILTIN)
        and not (is_blank(iri) or iri.startswith(RESERVED) or is_standard_datatype(iri))
    ]


def _as_ascii(text: str) -> bytes:
    """Pellet's reader predates UTF-8 in N-Triples."""

    def escape(found: re.Match[str]) -> str:
        units = found[0].encode("utf-16-be").hex(" ", 2).upper().split()
        return "".join(f"\\u{unit}" for unit in units)

    return re.sub(r"[^\x00-\x7f]", escape, text).encode()


def _run(command: list[str]) -> str:
    try:
        done = subprocess.run(command, capture_output=True, timeout=TIME_LIMIT, check=False)
    except subprocess.TimeoutExpired:
        raise UnavailableError(f"Pellet did not finish within {TIME_LIMIT:g} s") from None
    except OSError as error:
        raise UnavailableError(f"Java did not start: {error.strerror}") from None
    errors = done.stderr.decode(errors="replace")
    if "Ontology is inconsistent" in errors:
        raise InconsistentError("Pellet finds the ontology inconsistent")
    if done.returncode:
        causes = [line for line in errors.splitlines() if re.search("ERROR|Exception|Error", line)]
        raise UnavailableError(f"Pellet failed: {(causes or ['it gave no reason'])[0][:300]}")
    return done.stdout.decode(errors="replace")


def _read_output(output: str) -> Iterator[ax.Fact]:
    """Property values a line each, and an indented class tree with the direct members."""
    parents: dict[str, set[str]] = {}
    members: list[tuple[str, str]] = []
    path: list[tuple[int, list[str]]] = []
    for line in output.split("\n"):
        line = line.rstrip()
        if found := _RELATION.fullmatch(line):
            if not any(map(_is_anonymous, found.groups())):
                yield ax.Fact(*map(_unescaped, found.groups()))
        elif found := _ATTRIBUTE.fullmatch(line):
            if not _is_anonymous(found[1]):
                subject, prop, *value = map(_unescaped, found.groups())
                yield ax.Fact(subject, prop, _literal(*value))
        elif found := _CLASS.fullmatch(line):
            depth, classes = len(found[1]), list(map(_unescaped, found[2].split(" = ")))
            path = [step for step in path if step[0] < depth]
            for name in classes:
                parents.setdefault(name, set()).update(classes, path[-1][1] if path else ())
            path.append((depth, classes))
            names = found[3].split(", ") if found[3] else ()
            members += [(_unescaped(name), classes[0]) for name in names if " " not in name]
    for member, direct in members:
        above = reached([direct], parents.__getitem__)
        named = set(above) - {THING, NOTHING, "owl:Thing", "owl:Nothing"}
        yield from (ax.Fact(member, TYPE, name) for name in named)


def _is_anonymous(name: str) -> bool:
    return name.startswith(("bnode(", "anon("))


def _literal(text: str, language: str, datatype: str) -> Literal:
    is_plain = datatype in ("", "()") or datatype.endswith("#PlainLiteral")
    lexical = "" if text == "()" else text  # Pellet prints an empty string as ()
    return make_literal(lexical, STRING if is_plain else datatype, language.strip("()"))


def _unescaped(text: str) -> str:
    return str(owlready.library().reasoning._unescape_pellet_str(text)) if "\\" in text else text
