"""What the backends share: batching, windows, alignment, model loading, export and training."""
