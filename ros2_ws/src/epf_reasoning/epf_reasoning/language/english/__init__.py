"""English itself, whatever the ontology. Every part that reads or writes English uses this one.

`tokenizer` splits text, `lemmas` finds a word's base and its forms, and `dictionary` knows word
classes. `tables` has the grammar words, `thesaurus` the words about the world, `numbers` the words
for figures, and `words` the small mechanics of writing: plurals, articles and lists.
"""

__all__ = ["dictionary", "lemmas", "moods", "numbers", "tables", "thesaurus", "tokenizer", "words"]
