"""Reading whether a user agreed."""


def is_only_an_answer(text: str) -> bool:
    return len(text.split()) <= 4
