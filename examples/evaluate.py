"""Check a small gold corpus, then score the default backend against it."""

import framekit

gold = framekit.Document.model_validate(
    {
        "text": "BMW bought Rover.",
        "frames": [
            {
                "frame": "Commerce_buy",
                "trigger": {"spans": [{"start": 4, "end": 10}]},
                "arguments": [
                    {"role": "Buyer", "spans": [{"start": 0, "end": 3}]},
                    {"role": "Goods", "spans": [{"start": 11, "end": 16}]},
                ],
            }
        ],
    }
)
print("findings:", framekit.check(gold))
for name, score in framekit.evaluate(gold, framekit.parse(gold.text)).scores.items():
    print(f"{name:24} P {score.precision:.2f}  R {score.recall:.2f}  F1 {score.f1:.2f}")
