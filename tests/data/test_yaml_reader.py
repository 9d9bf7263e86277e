import pytest

from toolcall_data.cache_folder import cache_folder
from toolcall_data.yaml_reader import parse_yaml
from toolcall_metrics import InputError


@pytest.mark.parametrize(
    "text", ["07:30", "19:30", "on", "no", "yes", "Off", "2026-01-15", "007", "+4479", "0x1F", "1_000", ".nan", "1e999"]
)
def test_what_json_would_quote_stays_text(text):
    assert parse_yaml(f"value: {text}", "f.yaml") == {"value": text}


def test_json_values_keep_their_types():
    values = parse_yaml("[1, -2, 1.5, 1e3, true, False, null, ~, '1', \"true\", !!str 5]", "f.yaml")
    assert repr(values) == "[1, -2, 1.5, 1000.0, True, False, None, None, '1', 'true', '5']"


def test_keys_are_text_and_keep_their_order():
    assert list(parse_yaml("{z: 1, 2: 1, true: 1, '': 1}", "f.yaml")) == ["z", "2", "true", ""]


def test_an_empty_document_is_none():
    assert parse_yaml("# nothing\n", "f.yaml") is None


def test_aliases_and_merges_work():
    document = parse_yaml("a: &base {x: 1, y: 2}\nb: {y: 3, <<: *base}\nc: *base", "f.yaml")
    assert document == {"a": {"x": 1, "y": 2}, "b": {"x": 1, "y": 3}, "c": {"x": 1, "y": 2}}


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "line 3: duplicate key 'a'"),
        ("a: 1\nb: [1, 2\nc: 3", "line 3: invalid YAML"),
        ("a: 1\nb: \x00", "line 2: invalid YAML"),
        ("a: 1\nb: \ud800", "line 2: invalid YAML"),
        ("a: *nowhere", "line 1: the alias"),
        ("a: &a [*a]", "line 1: the alias"),
        ("a: !!python/name:os.getcwd ''", "line 1: the tag"),
        ("? [a]\n: 1", "line 1: a key must be text"),
        ("a: 1\n---\nb: 2", "line 2: a second YAML document"),
        ("a: {<<: 3}", "line 1: `<<` takes a mapping"),
        pytest.param("[" * 500 + "]" * 500, "line 1: nested more than", id="deep"),
        pytest.param(ALIAS_BOMB, r"line \d+: aliases expand", id="bomb"),
    ],
    ids=ascii,
)
def test_bad_yaml_is_refused_with_its_source_and_line(text, message):
    with pytest.raises(InputError, match=f"f.yaml, {message}"):
        parse_yaml(text, "f.yaml")


def test_the_cache_folder_follows_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("TOOLCALL_CACHE_DIR", str(tmp_path))
    assert cache_folder() == tmp_path
    monkeypatch.delenv("TOOLCALL_CACHE_DIR")
    assert "toolcall-eval" in cache_folder().parts
