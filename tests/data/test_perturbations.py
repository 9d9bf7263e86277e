import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolcall_data import STYLES, llm_style, speech_noise, typos
from toolcall_metrics import InputError

SEEDS = range(25)
SENTENCE = "Please send a message to Alice at 3pm saying the meeting is in the morning"
FRAGILE = ["/srv/Reports/q3.pdf", "TX482913", "ana@mail.example", "-4.5", "07:30", "$1,250.00", "user_id", "AAPL"]


def every_rewrite(query, seed, protect=()):
    styled = [llm_style(query, style, seed, protect) for style in STYLES]
    return [typos(query, seed, protect), speech_noise(query, seed, protect), *styled]


def test_the_output_for_a_seed_is_fixed_for_ever():
    assert every_rewrite(SENTENCE, 0) == [
        "Please send a mewssage to Alice at 3pm sayinng the meetnig is in the morniing",
        "please send um a message too alice at 3pm saying the uh meeting is in uh the mourning",
        "**send a message**: to Alice at `3pm` saying the meeting is in the morning",
        "- send a message\n- to Alice\n- at 3pm saying the meeting is in the morning",
        "Please send a\xa0message to\xa0Alice at\xa03pm\xa0saying the meeting is in the morning",
        "Please send a message — to Alice — at 3pm saying the meeting is in the morning",
        "Absolutely, happy to help with that! To keep things clear and simple, here it is"
        ":\n\nPlease send a message to Alice at 3pm saying the meeting is in the morning",
        "Context: Relayed on the user's behalf.\nConstraints: Use only the details given.\n"
        "Request: Please send a message to Alice at 3pm saying the meeting is in the morning",
    ]


@pytest.mark.parametrize("perturb", [typos, speech_noise])
def test_noise_changes_the_query_and_varies_with_the_seed(perturb):
    variants = {perturb(SENTENCE, seed) for seed in SEEDS}
    assert SENTENCE not in variants
    assert len(variants) > len(SEEDS) / 2


@pytest.mark.parametrize("value", FRAGILE)
def test_numbers_ids_and_paths_survive(value):
    for seed in SEEDS:
        for rewritten in every_rewrite(f"Kindly forward {value}, then check with {value}.", seed):
            assert rewritten.count(value) == 2


@pytest.mark.parametrize("span", ["gone with the wind", "Meet me here, it's late", "notes for the week."])
def test_protected_spans_survive(span):
    for seed in SEEDS:
        for rewritten in every_rewrite(f"Kindly store {span} in the archive", seed, [span]):
            assert span in rewritten


def test_one_string_to_protect_is_not_taken_letter_by_letter():
    assert typos("message priya", protect="priya") == typos("message priya", protect=["priya"]) != "message priya"


def test_typos_spare_names_number_words_and_negations():
    for seed in SEEDS:
        assert typos("Do not fly Ann to Paris, don't pay fifteen", seed) == "Do not fly Ann to Paris, don't pay fifteen"


def test_a_typo_does_not_land_on_a_common_other_word():
    assert not {"form", "trail", "dairy", "quite"} & {
        word for seed in range(300) for word in typos("from trial diary quiet", seed).split()
    }


def test_speech_keeps_names_and_spoken_numbers_in_one_piece():
    for seed in SEEDS:
        heard = speech_noise("Book a flight to New York for twenty five people, ten to six.", seed)
        assert "new york" in heard
        assert "for twenty five people" in heard
        assert heard.endswith(" ten to six")


def test_speech_keeps_two_numbers_apart():
    assert "2, 300" in speech_noise("Feed them at 2, 300 grams each")


@pytest.mark.parametrize("style", STYLES)
def test_a_style_keeps_dictated_and_quoted_text_and_question_marks(style):
    for seed in SEEDS:
        assert "I'm at the door, come in" in llm_style("Text Jo saying I'm at the door, come in", style, seed)
        assert "tea for two, with milk" in llm_style('Translate "tea for two, with milk" to Dutch', style, seed)
        assert "?" in llm_style("Is it safe to unlock the door?", style, seed)


def test_the_six_styles_all_differ():
    for query in (SENTENCE, "Lock the door", "Weather?"):
        assert len({query, *(llm_style(query, style) for style in STYLES)}) == 7


def test_an_unknown_style_is_refused():
    with pytest.raises(InputError, match="choose one of markdown"):
        llm_style("Lock the door", "haiku")


@pytest.mark.parametrize("query", ["", "  ", "?!"])
def test_noise_leaves_a_query_with_no_words_as_it_is(query):
    assert typos(query) == query
    assert query in speech_noise(query)


@given(st.text() | st.text("ab the to 0123456789.,:-'\"`()\n"), st.integers())
def test_any_text_keeps_its_digits(query, seed):
    for rewritten in every_rewrite(query, seed):
        assert re.findall("[0-9]+", rewritten) == re.findall("[0-9]+", query)
