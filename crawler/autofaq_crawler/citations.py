def strip_citations(text: str) -> str:
    return text
