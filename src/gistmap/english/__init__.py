"""What several stages must know of English words. None of it needs a parser or a model."""
