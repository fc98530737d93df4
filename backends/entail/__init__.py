"""Entailment backends: a prover over frames, an NLI model and word overlap."""
