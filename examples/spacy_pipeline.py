"""Frames as spaCy spans, saved in a DocBin and read again."""

import spacy
from spacy.tokens import DocBin

nlp = spacy.blank("en")
nlp.add_pipe("framekit")

texts = ["BMW bought Rover from British Aerospace.", "The police arrested two men on Monday."]
saved = DocBin(docs=nlp.pipe(texts)).to_bytes()

for doc in DocBin().from_bytes(saved).get_docs(nlp.vocab):
    for instance in doc._.frames:
        roles = {argument.role: argument.spans for argument in instance.arguments}
        print(instance.frame, instance.trigger, roles)
