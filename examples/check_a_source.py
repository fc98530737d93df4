"""Check two sources against a report, and fill the event's roles from the one that holds."""

import framekit

report = "Norvane bought the chip designer Altrix in 2016."
sources = [
    "Markets were calm. Norvane Holdings has bought Altrix, which designs chips, in March 2016.",
    "Markets were calm. Norvane Holdings has bought the game studio Pellow in May 2019.",
]

for source in sources:
    verdict = framekit.validate_source(report, source)
    print(f"{verdict.valid} ({verdict.score:.2f}): {verdict.passage.text}")
    if verdict.valid:
        for event in framekit.extract(report, source).source.frames:
            for argument in event.arguments:
                print(f"  {event.frame}.{argument.role}: {argument.text}")
