"""Parses functional syntax and OWL/XML. They are two spellings of one tree."""

import re
from xml.parsers import expat

from epf_reasoning.model.errors import EpfError, LimitError
from epf_reasoning.model.iris import STRING
from epf_reasoning.ontology import xml_input
from epf_reasoning.ontology.document import BlankNodes, Document
from epf_reasoning.ontology.limits import MAX_NESTING
from epf_reasoning.ontology.namespaces import (
    DECLARED_AS,
    STANDARD_PREFIXES,
    absolute_iri,
    make_literal,
    whole_number,
)
from epf_reasoning.ontology.owl.axioms import Element, OwlReader, Part

_TOKEN = re.compile(
    r"""
      (?P<space> \s+ | \#[^\n]* )
    | (?P<prefix> Prefix \s*\(\s* (?P<label>[^\s():]*): \s*=\s* <(?P<namespace>[^<>\n]*)> \s*\) )
    | (?P<open> (?P<tag> (?<![^\s()>"])[A-Za-z]+ )? \s*\( )
    | (?P<close> \) )
    | (?P<literal> "(?P<text> [^"\\]*(?:\\.[^"\\]*)* )"
        (?: @(?P<language>[\w\-]+) | \^\^(?P<datatype> <[^<>\n]*> | [^\s()"]+ ) )? )
    | (?P<name> <[^<>\n]*> | [^\s()"<>]+ )
    | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPED = re.compile(r'\\(["\\])')
_DEEPEST = MAX_NESTING + 6
"""An expression may lie in an atom, in a body, in a rule, in the ontology, and hold a facet."""


class _Tree:
    """Builds elements, and hands each child of the ontology to the reader once it is whole."""

    def __init__(self, source: str, base: str, blanks: BlankNodes) -> None:
        self.document = Document(source)
        self.base = base
        self.line = 1
        self.open_elements: list[Element] = []
        self.reader = OwlReader(self.document, blanks)
        self._blanks = blanks
        self._iris: dict[str, str] = {}

    def error(self, cause: str) -> EpfError:
        return EpfError(f"{self.document.source}:{self.line}: {cause}")

    def open(self, tag: str) -> Element:
        if len(self.open_elements) >= _DEEPEST:
            cause = f"expressions nest deeper than the limit of {MAX_NESTING}"
            raise LimitError(str(self.error(cause)))
        self.open_elements.append(Element(tag, [], self.line))
        return self.open_elements[-1]

    def add(self, part: Part) -> None:
        if len(self.open_elements) == 1:
            self.reader.read(part, self.line)
        else:
            self.open_elements[-1].parts.append(part)

    def close(self) -> None:
        element = self.open_elements.pop()
        if self.open_elements:
            self.add(element)
        else:
            self.reader.finish()

    def declare_prefix(self, prefix: str, namespace: str) -> None:
        self.document.prefixes[prefix] = absolute_iri(namespace, self.base)

    def iri(self, name: str) -> str:
        """The IRI or the anonymous individual for `<iri>`, `prefix:name` or `_:label`."""
        if name not in self._iris:
            self._iris[name] = self._expand(name)
        return self._iris[name]

    def _expand(self, name: str) -> str:
        if name.startswith("<"):
            return absolute_iri(name[1:-1], self.base)
        prefix, colon, local = name.partition(":")
        if not colon:
            prefix, local = "", name
        if prefix == "_":
            return self._blanks.new(local)
        namespace = self.document.prefixes.get(prefix) or STANDARD_PREFIXES.get(prefix)
        if namespace is None:
            raise self.error(f'the prefix "{prefix[:60]}:" of "{name[:60]}" is not declared')
        return absolute_iri(namespace + local, self.base)


def parse_functional(data: bytes, source: str, base: str, blanks: BlankNodes) -> Document:
    """A document in OWL 2 functional syntax, with SWRL rules as `DLSafeRule`."""
    tree, seen_ontology = _Tree(source, base, blanks), False
    for token in _TOKEN.finditer(data.decode()):
        kind, text = token.lastgroup, token[0]
        if kind == "space":
            pass
        elif not tree.open_elements:
            if kind == "prefix" and not seen_ontology:
                tree.declare_prefix(token["label"], token["namespace"])
            elif token["tag"] == "Ontology" and not seen_ontology:
                seen_ontology = True
                tree.open("Ontology")
            elif seen_ontology:
                raise tree.error('there is text after the end of the ontology; is a ")" too many?')
            else:
                raise tree.error("expected Prefix(name:=<iri>) or Ontology(...)")
        elif kind == "open":
            tree.open(token["tag"] or "")
        elif kind == "close":
            tree.close()
        elif kind == "literal":
            datatype = tree.iri(token["datatype"]) if token["datatype"] else STRING
            tree.add(make_literal(_ESCAPED.sub(r"\1", token["text"]), datatype, token["language"]))
        elif kind == "name":
            tree.add(whole_number(text) if text.isascii() and text.isdigit() else tree.iri(text))
        else:
            raise tree.error(f"unexpected {text[:40]!r}; is a quote or an angle bracket missing?")
        tree.line += text.count("\n")
    if tree.open_elements or not seen_ontology:
        if len(tree.open_elements) > 1:
            tree.line = tree.open_elements[1].line
        raise tree.error('the file ends before its last ")"; it may have been cut off')
    return tree.document


def parse_owl_xml(xml: xml_input.Xml, source: str, base: str, blanks: BlankNodes) -> Document:
    """An OWL/XML document."""
    stated = xml.attributes.get("xml:base") or xml.attributes.get("ontologyIRI", "")
    tree = _Tree(source, absolute_iri(stated, base), blanks)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    stack: list[dict[str, str]] = []
    text: list[str] = []

    def written(iri: str) -> str:
        # horned-owl writes prefix:name even where OWL/XML asks for a full IRI.
        prefix, colon, rest = iri.partition(":")
        is_short = colon and prefix in tree.document.prefixes and not rest.startswith("//")
        return tree.iri(iri if is_short else f"<{iri}>")

    def named(attributes: dict[str, str]) -> str:
        if "IRI" in attributes:
            return written(attributes["IRI"])
        if "abbreviatedIRI" in attributes:
            return tree.iri(attributes["abbreviatedIRI"])
        raise tree.error(f"<{tree.open_elements[-1].tag}> has no IRI")

    def on_start(name: str, attributes: dict[str, str]) -> None:
        tree.line = parser.CurrentLineNumber
        stack.append(attributes)
        text.clear()
        element = tree.open(name.rpartition(":")[2])
        if len(stack) == 1:
            for key in ("ontologyIRI", "versionIRI"):
                if key in attributes:
                    tree.add(tree.iri(f"<{attributes[key]}>"))
        elif "cardinality" in attributes:
            element.parts.append(whole_number(attributes["cardinality"]))
        elif element.tag == "BuiltInAtom":
            element.parts.append(named(attributes))

    def on_end(_name: str) -> None:
        attributes, element = stack.pop(), tree.open_elements[-1]
        content = "".join(text)
        parts: list[Part]
        match element.tag:
            case "Prefix":
                tree.declare_prefix(attributes.get("name", ""), attributes.get("IRI", ""))
                parts = []
            case "Literal":
                datatype = tree.iri(f"<{attributes.get('datatypeIRI', STRING)}>")
                is_plain = datatype.endswith("#PlainLiteral")  # its language is an attribute here
                language = attributes.get("xml:lang")
                parts = [make_literal(content, STRING if is_plain else datatype, language)]
            case "IRI":
                parts = [written(content.strip())]
            case "AbbreviatedIRI":
                parts = [tree.iri(content.strip())]
            case "AnonymousIndividual":
                parts = [tree.iri("_:" + attributes.get("nodeID", "").removeprefix("_:"))]
            case "FacetRestriction":
                parts = [tree.iri(f"<{attributes.get('facet', '')}>"), *element.parts]
            case tag if tag in DECLARED_AS and tree.open_elements[-2].tag != "Declaration":
                tree.reader.note_kind(named(attributes), tag)
                parts = [named(attributes)]
            case tag:
                if tag in DECLARED_AS or tag == "Variable":
                    element.parts.append(named(attributes))
                elif tag == "Import":
                    element.parts.append(tree.iri(f"<{content.strip()}>"))
                tree.close()
                return
        tree.open_elements.pop()
        for part in parts:
            tree.add(part)

    parser.StartElementHandler, parser.EndElementHandler = on_start, on_end
    parser.CharacterDataHandler = text.append
    xml_input.feed(parser, xml.data, source)
    return tree.document
