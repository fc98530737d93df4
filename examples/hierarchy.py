"""List what a sale implies, and what becomes of its buyer in each implied frame."""

import framekit

for frame, inference in framekit.framenet().hierarchy.implied("Commerce_sell").items():
    print(f"{frame}: Buyer -> {inference.roles.get('Buyer')} ({len(inference.steps)} steps)")
