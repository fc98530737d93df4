"""Group the mentions of one event across three reports."""

from collections import defaultdict

from framekit import Document, coref

REPORTS = {
    "A ferry sank off Port Alder on Monday. Coastguards rescued 42 passengers.": "sank rescued",
    "Coastguards saved 42 passengers after the sinking near Port Alder.": "saved sinking",
    "Norvale Foods bought the Elm Hill dairy on Friday.": "bought",
}


def with_mentions(text, triggers):
    spans = [{"start": text.index(word), "end": text.index(word) + len(word)} for word in triggers]
    return Document(text=text, frames=[{"trigger": {"spans": [span]}} for span in spans])


documents = [with_mentions(text, triggers.split()) for text, triggers in REPORTS.items()]
events = defaultdict(list)
for number, document in enumerate(coref.cluster(documents), 1):
    for mention in document.frames:
        events[mention.cluster].append(f"{mention.trigger.text} (report {number})")
for name, mentions in events.items():
    print(name, ", ".join(mentions))
