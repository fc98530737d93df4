"""Source validation: the `features`, `lemma` and `encoder` scorers."""
