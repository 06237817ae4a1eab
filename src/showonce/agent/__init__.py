"""Carrying out an instruction that no program fits: plan, summarise the page, write steps, run them."""
