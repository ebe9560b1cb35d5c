import pytest

from agent.reading import read


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Please do refund me, the main part is missing", "en"),
        ("where is my refund", "en"),
        ("refund my order please", "en"),
        ("I want a refund for the book called गोदान", "en"),
        ("मेरा order late आया", "hi"),
        ("हाँ", "hi"),
        ("mujhe refund chahiye", "hi-latn"),
        ("order late aaya tha, please refund", "hi-latn"),
        ("haan ji", "hi-latn"),
        ("எனக்கு refund வேண்டும்", "ta"),
    ],
)
def test_a_clear_language(text, language):
    reading = read(text)

    assert (reading.language, reading.language_is_sure) == (language, True)


@pytest.mark.parametrize(
    "text",
    ["ok", "yes", "448100", "४४८१००", "₹500", "refund", "A-17", "👍", ""],
)
def test_too_little_to_change_language_for(text):
    assert not read(text).language_is_sure


@pytest.mark.parametrize(
    ("text", "language"), [("enakku refund venum please", "ta"), ("order late aaya refund do", "hi-latn")]
)
def test_a_few_words_in_latin_letters_tell_the_language(text, language):
    assert (read(text).language, read(text).language_is_sure) == (language, True)
