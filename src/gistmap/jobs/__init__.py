"""The jobs beside `pipeline`'s: each checks its options and joins the stages that it needs."""
