"""Files of word vectors: one module a format, joined by `loading` and `saving`."""
