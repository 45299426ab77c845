from autofaq.render.highlight import tokens


def test_a_listing_on_which_the_lexer_never_ends_is_kept_whole():
    listing = '>>> crash()\n  File "tide.py", line 4 in ebb\nSegmentation fault'
    assert "".join(text for _, text in tokens(listing)) == listing
