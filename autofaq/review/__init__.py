"""The local pages on which editors decide on entries, and raters rate them."""
