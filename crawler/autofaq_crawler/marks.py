"""How AutoFAQ marks what it writes, so that it never reads its own output as a source."""

# A whole page of ours has <meta name="generator" content="AutoFAQ">.
GENERATOR = "AutoFAQ"
# A page that another tool renders has a link with this title: of all marks, only a visible link
# passes through every site generator. In Markdown: [text](url "Questions written by AutoFAQ").
NOTICE_TITLE = "Questions written by AutoFAQ"
# An element with this attribute is ours, and the page around it is not.
FRAGMENT_ATTRIBUTE = "data-autofaq"
# In an output folder: a JSON object whose "files" are ours, as paths from that folder.
MANIFEST = ".autofaq-manifest.json"
