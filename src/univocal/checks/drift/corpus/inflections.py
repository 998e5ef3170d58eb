"""The forms that a word may take, to look up in the inventory. Some are not English."""


def plurals(word: str) -> set[str]:
    """The word and its plural."""
    if word.endswith("y"):
        return {word, f"{word}s", f"{word[:-1]}ies"}
    return {word, f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"}


def inflections(word: str) -> set[str]:
    """The same, with its participles."""
    stems = {word.removesuffix("e"), word + word[-1]}
    past = {f"{word[:-1]}ied"} if word.endswith("y") else set()
    return plurals(word) | past | {stem + ending for stem in stems for ending in ("ed", "ing")}
