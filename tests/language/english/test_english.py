"""The tokenizer, the dictionary and the thesaurus's files."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from epf_reasoning.language.english import dictionary
from epf_reasoning.language.english.lemmas import S, analyses
from epf_reasoning.language.english.thesaurus import Thesaurus
from epf_reasoning.language.english.tokenizer import tokenize, whole_words, words_of
from epf_reasoning.model.errors import EpfError, UnavailableError


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It won’t, and cannot", "it will not , and can not"),
        ("I’d ask how's it'll be", "i would ask how is it will be"),
        ("we'd OK'd it", "we would ok ' d it"),
        ("1,200 kg or −2.5mm", "1200 kg or -2.5 mm"),
        ("Café cafe\u0301 “ＢＯＸ”", "cafe cafe box"),
        ("it's the boxes' well-made lid", "it is the boxes 's well made lid"),
        ("<urn:A#b> नमस्ते", "<urn:A#b> नमस्ते"),
        ("10² ≠ 102", "10 ² ≠ 102"),
    ],
)
def test_tokens(text, words):
    assert words_of(text) == tuple(words.split())


def test_whole_words_keep_their_digits_and_chosen_marks():
    words = [token.word for token in whole_words("A non-stop D435i, and/or not", "-")]
    assert words == ["a", "non-stop", "d435i", ",", "and", "/", "or", "not"]


@given(st.text(st.characters() | st.sampled_from("snt'’ -")))
def test_any_text_gives_tokens_that_lie_within_it(text):
    for token in (*tokenize(text), *whole_words(text, "-'")):
        assert token.word
        assert 0 <= token.start < token.end <= len(text)


@pytest.mark.parametrize(
    ("word", "lemma", "expected"),
    [("gantries", "gantry", True), ("lidars", "lidar", True), ("bolus", "boy", False)],
)
def test_an_unknown_word_is_a_plural_only_by_its_own_ending(word, lemma, expected):
    assert ((lemma, S) in analyses(word)) == expected


def test_a_dictionary_in_another_format_is_refused(monkeypatch):
    monkeypatch.setattr(json, "loads", lambda _: {"entries": []})
    with pytest.raises(UnavailableError, match="not in the expected format"):
        dictionary._entries.__wrapped__()


@pytest.mark.parametrize(
    "text",
    [
        "moor = berth",
        "[synonym]\nmoor = berth",
        "[synonyms]\nmoor = berth, dock",
        "[synonyms]\ntie up = moor",
        "[measures]\nwidth = wide",
        "[measures]\nwidth = wide / wide",
        "[kinds]\nverbs = moor",
    ],
)
def test_a_faulty_thesaurus_is_refused_by_name(tmp_path, text):
    (path := tmp_path / "mine.ini").write_text(text)
    with pytest.raises(EpfError, match=r"mine\.ini"):
        Thesaurus([path])
