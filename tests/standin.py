"""SALSA/TIGER files in the manner of FATE, written without framekit's own writer."""

import random
import re
from xml.sax.saxutils import quoteattr


def sentence(name, words, *frames):
    """Build an <s> from words and (frame, target, {role: nodes}), with nodes as word numbers."""
    words = words.split() if isinstance(words, str) else words

    def nodes(numbers):
        numbers = numbers if isinstance(numbers, list | range) else [numbers]
        ids = (n if isinstance(n, str) else f"{name}_{n}" for n in numbers)
        return "".join(f'<fenode idref="{one}"/>' for one in ids)

    terminals = "".join(f'<t id="{name}_{n}" word={quoteattr(w)}/>' for n, w in enumerate(words))
    edges = "".join(f'<edge label="-" idref="{name}_{n}"/>' for n in range(len(words)))
    semantics = "".join(
        f'<frame name="{frame}" id="{name}_f{n}"><target>{nodes(target)}</target>'
        + "".join(f'<fe name="{role}">{nodes(where)}</fe>' for role, where in roles.items())
        + "</frame>"
        for n, (frame, target, roles) in enumerate(frames)
    )
    return (
        f'<s id="{name}"><graph root="{name}_500"><terminals>{terminals}</terminals>'
        f'<nonterminals><nt id="{name}_500" cat="S">{edges}</nt></nonterminals></graph>'
        f"<sem><frames>{semantics}</frames></sem></s>\n"
    )


def corpus(path, sentences):
    """Write sentences as one file."""
    body = "".join(sentences)
    path.write_text(f'<corpus corpusname="test">\n<body>\n{body}</body>\n</corpus>\n', "utf-8")
    return path


def shuffled_corpus(pairs, folder, *, repeat_shared, files=3):
    """Write pairs as shuffled treebank sentences with opaque ids, over several files.

    Each pair has a frame of its own on the first word of both sides, which shows afterwards
    whether a shared text went back to the pair that it was annotated for.
    """
    from nltk.tokenize import TreebankWordTokenizer

    tokenize = TreebankWordTokenizer().tokenize
    generator = random.Random(0)
    sentences, seen = [], set()
    for pair in pairs:
        for side in (pair.text, pair.hypothesis):
            for text in re.split(r"(?<=[.!?])\s+(?=[A-Z])", side.text.strip()):
                if repeat_shared or text not in seen:
                    seen.add(text)
                    name = f"x{generator.getrandbits(48):x}"
                    words = tokenize(text, convert_parentheses=True)
                    sentences.append(sentence(name, words, (f"Pair_{pair.id}", 0, {})))
    generator.shuffle(sentences)
    return [corpus(folder / f"part{n}.xml", sentences[n::files]) for n in range(files)]
