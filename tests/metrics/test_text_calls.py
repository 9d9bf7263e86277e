import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toolcall_metrics import Call, read_prediction, read_tools, text_cursor
from toolcall_metrics.json_values import dump_json, parse_json
from toolcall_metrics.replies import read_call
from toolcall_metrics.rows import call_to_row
from toolcall_metrics.text_calls import read_text

VENT = Call("set_vent", {"position": "open"})
ARGS = '{"position": "open"}'
JSON = f'{{"name": "set_vent", "arguments": {ARGS}}}'
PYTHON = 'set_vent(position="open")'
ONE_CALL = [
    JSON,
    f"[{JSON}]",
    f"Sure:\n```json\n{JSON}\n```\nDone (I hope).",
    f'{{"tool_calls": [{JSON}]}}',
    f'{{"name": "set_vent", "parameters": {ARGS}}}',
    f"<tool_call>\n{JSON}\n</tool_call>",
    f"<tool_call>{JSON}",
    f"<tool_call>```json\n{JSON}\n```</tool_call><|im_end|>",
    f"<tool_calls><tool_call>{JSON}</tool_call></tool_calls>",
    f"<|python_tag|>{JSON}<|eom_id|>",
    f"[TOOL_CALLS] [{JSON}]",
    f"[TOOL_CALLS]set_vent[ARGS]{ARGS}",
    f"[TOOL_CALLS]set_vent[CALL_ID]a1b2c3d4e[ARGS]{ARGS}",
    f"[TOOL_CALLS]set_vent{ARGS}",
    f"<function=set_vent>{ARGS}</function>",
    "<tool_call>\n<function=set_vent>\n<parameter=position>\nopen\n</parameter>\n</function>\n</tool_call>",
    f"<｜tool▁call▁begin｜>function<｜tool▁sep｜>set_vent\n```json\n{ARGS}\n```<｜tool▁call▁end｜>",
    f"<|tool_call_begin|>functions.set_vent:0<|tool_call_argument_begin|>{ARGS}<|tool_call_end|>",
    f"<|channel|>commentary to=functions.set_vent <|constrain|>json<|message|>{ARGS}<|call|>",
    "<start_function_call>call:set_vent{position:<escape>open<escape>}<end_function_call>",
    '<|channel>thought\n<|tool_call>call:no{}<tool_call|><channel|><|tool_call>call:set_vent{position:<|"|>open<|"|>}',
    "Opening. call:set_vent{position:open}",
    "<tool_call>set_vent<arg_key>position</arg_key><arg_value>open</arg_value></tool_call>",
    '<minimax:tool_call><invoke name="set_vent"><parameter name="position">open</parameter></invoke>',
    '<｜DSML｜function_calls><｜DSML｜invoke name="set_vent"><｜DSML｜parameter name="position" string="true">open'
    "</｜DSML｜parameter></｜DSML｜invoke></｜DSML｜function_calls>",
    '<｜tool_calls_begin｜><｜tool_call_begin｜>function<｜tool_sep｜><steptml:invoke name="set_vent">'
    '<steptml:parameter name="position">open</steptml:parameter></steptml:invoke><｜tool_call_end｜>',
    f'<|tools_prefix|>[{{"set_vent": {ARGS}}}]<|tools_suffix|>',
    f"<longcat_tool_call>{JSON}</longcat_tool_call>",
    f"<TOOLCALL>[{JSON}]</TOOLCALL>",
    f"<|action_start|><|plugin|>{JSON}<|action_end|>",
    f"Function call\n\nset_vent({ARGS})",
    PYTHON,
    f"[{PYTHON}]",
    f"I'll do that: [{PYTHON}]",
    f"Opening it.\n{PYTHON}\n",
    f"```python\n{PYTHON}\n```",
    f"```tool_code\nprint(default_api.{PYTHON})\n```",
    f"<think>Or {JSON}?</think>{PYTHON}",
    f'Maybe <tool_call>{{"name": "decoy" ... no.</think>\n<tool_call>{JSON}</tool_call>',
    f"[THINK]{PYTHON}[/THINK][TOOL_CALLS][{JSON}]",
]


def is_abstention(text):
    reply = read_text(text)
    return not reply.calls and reply.malformed is None


def is_clean(reply):
    return reply.malformed is None and all(call.readable for call in reply.calls)


@pytest.mark.parametrize("text", ONE_CALL)
def test_each_format_gives_the_call(text):
    reply = read_text(text)
    assert (reply.calls, reply.malformed) == ((VENT,), None)


@pytest.mark.parametrize(
    "text",
    [
        f"{JSON}\n{JSON}",
        f"{JSON}; {JSON}",
        f"<tool_call>{JSON}</tool_call>\n<tool_call>{JSON}</tool_call>",
        f"<tool_call>{JSON}\n{JSON}</tool_call>",
        f"[TOOL_CALLS]set_vent[ARGS]{ARGS}[TOOL_CALLS]set_vent[ARGS]{ARGS}",
        f"[{PYTHON}, {PYTHON}]",
        f"{PYTHON}\n{PYTHON}",
        f"{PYTHON}; {PYTHON}",
    ],
)
def test_repeated_calls_are_all_kept(text):
    reply = read_text(text)
    assert (reply.calls, reply.malformed) == ((VENT, VENT), None)


@pytest.mark.parametrize(
    ("text", "call"),
    [
        (
            'mail.send(from="a (b)", class=true, to=None)',
            Call("mail.send", {"from": "a (b)", "class": True, "to": None}),
        ),
        ("get-note(text='from=]', path='C:\\d')", Call("get-note", {"text": "from=]", "path": "C:\\d"})),
        ("stop()", Call("stop")),
        ('{"name": "read_humidity"}', Call("read_humidity")),
        ('{"name": "note", "arguments": {"text": "a </think> b"}}', Call("note", {"text": "a </think> b"})),
    ],
)
def test_awkward_names_and_values(text, call):
    assert read_text(text).calls == (call,)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{}",
        "<tool_call>[]</tool_call>",
        "[TOOL_CALLS] []",
        "I can't (sorry). Try {something} else :-(",
        "Sorry(not really), no.",
        "f(x) = 2x, so f(2) = 4",
        "f(x=2) equals 4",
        "iPhone(s) are not supported.",
        "Item(s) not found [see note(1)].",
        "Use {name} and {date: today} in the template.",
        "The set {1, 2, 3} has an open brace { too.",
        '{"answer": "no tool fits"}',
        '{"name": "Alice", "age": 30}',
        'A record looks like {"name": "Alice", "age": ...}.',
        f"I could call {PYTHON}, but which vent do you mean?",
        "Try this:\n```python\nimport math\nround(number=2.5)\n```",
        'Try this:\n```python\nprint("hello")\n```',
        "Models write <think> before they reason.",
        f"<think><tool_call>{JSON}</tool_call></think>It is raining, so no.",
        f"{JSON} would do, but no.</think>It is raining.",
    ],
)
def test_prose_is_an_abstention(text):
    assert is_abstention(text)


@pytest.mark.parametrize(
    "text",
    [
        "<tool_call>",
        "<tool_call></tool_call>",
        "<tool_call>open the vent</tool_call>",
        "position: open}</tool_call>",
        f"<tool_call>{JSON}}}</tool_call>",
        f"<tool_call>{JSON}</tool_call><tool_call>{{",
        f"[TOOL_CALLS] [{JSON}, 5]",
        f"<tool_call>{ARGS}</tool_call>",
        "<start_function_call>call:set_vent{position:<escape>open}<end_function_call>",
        "{'name': 'set_vent', 'arguments': {'position': 'open'}}",
        '{name: "set_vent", arguments: {position: "open"}}',
        'Sure: {"name": "set_vent", "arguments": {"position": "open",}}',
        '{"name": "set_vent", "position": "open"}',
        'set_vent("open")',
        "set_vent(open)",
        "set_vent(position=open)",
        "set_vent(position: open)",
        "set_vent(position=1 + 1)",
        "set_vent(position=1, position=2)",
        "set_vent(position=1e999)",
        "set_vent(position=0x" + "f" * 9000 + ")",
        f"[{PYTHON}, set_ve",
        "<think>The user wants",
    ],
    ids=lambda text: text[:60],
)
def test_an_unreadable_attempt_is_never_an_abstention(text):
    assert not is_clean(read_text(text))


def test_python_is_never_run(tmp_path):
    trace = tmp_path / "ran"
    (call,) = read_text(f"[set_vent(position=open({str(trace)!r}, 'w'))]").calls
    assert (call.name, call.readable, trace.exists()) == ("set_vent", False, False)


def test_reasoning_is_kept_apart_from_text():
    reply = read_text("<think>\nHmm.\n</think>\n\nNo.")
    assert (reply.reasoning, reply.text) == ("Hmm.", "No.")


@pytest.mark.parametrize("text", [JSON, f"<tool_call>{JSON}", f"[TOOL_CALLS] [{JSON}]", f"[{PYTHON}]", PYTHON])
def test_a_call_cut_off_after_its_name_is_a_failed_attempt(text):
    for end in range(text.index("set_vent") + len("set_vent") + 1, len(text)):
        assert not is_clean(read_text(text[:end])), text[:end]


TEXT = st.text() | st.sampled_from(["</tool_call>", "<think>", "</think>", "')]", '"}', "\\", "```", JSON, PYTHON])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
ARGUMENTS = st.dictionaries(st.sampled_from(["a", "from", "name", "arguments", "größe"]), VALUES, max_size=3)


@given(st.lists(ARGUMENTS, min_size=1, max_size=3))
def test_any_calls_come_back_from_every_format(all_arguments):
    calls = tuple(Call("do_it", arguments) for arguments in all_arguments)
    rows = [json.dumps(call_to_row(call), ensure_ascii=False) for call in calls]
    python = [f"do_it({', '.join(f'{key}={value!r}' for key, value in call.arguments.items())})" for call in calls]
    for text in (
        "\n".join(rows),
        "".join(f"<tool_call>{row}</tool_call>" for row in rows),
        f"[TOOL_CALLS][{','.join(rows)}]",
        f"[{', '.join(python)}]",
        "\n".join(python),
    ):
        reply = read_text(text)
        assert (reply.calls, reply.malformed) == (calls, None), text


def test_mutated_replies_never_raise_and_read_the_same_once_stored():
    dice = random.Random(0)
    pieces = [*"{}[]()\"'\\,:=<>\n\0\ud800", "<think>", "</think>", "<tool_call>", "</tool_call>", "```", "-", "1e999"]
    for _ in range(10_000):
        text = dice.choice(ONE_CALL)
        for _ in range(dice.randint(1, 4)):
            start = dice.randint(0, len(text))
            inserted = dice.choice(["", dice.choice(pieces), dice.choice(ONE_CALL)[: dice.randint(0, 40)]])
            text = text[:start] + inserted + text[start + dice.randint(0, 4) :]
        reply = read_text(text)
        stored = [read_call(parse_json(dump_json(call_to_row(call)))) for call in reply.calls]
        assert [call.readable for call in stored] == [call.readable for call in reply.calls], text
        if text.startswith("<tool_call>") and "</think>" not in text and "[]" not in text:
            assert not is_abstention(text), text


@pytest.mark.parametrize("piece", ['{"a":', '<tool_call>{"', "[f(a=", "\nf(a=[", "<function=f>{", "x_y(a=1+"])
def test_bracket_matching_is_linear_in_the_text(piece, monkeypatch):
    pattern, matched = text_cursor._BRACKET, []

    class Counting:
        def finditer(self, text, start):
            for found in pattern.finditer(text, start):
                matched.append(len(found[0]))
                yield found

    monkeypatch.setattr(text_cursor, "_BRACKET", Counting())
    read_text(piece * 2000)
    assert 0 < sum(matched) <= 10 * len(piece) * 2000


@pytest.mark.parametrize("value", ["[" * 5000 + "]" * 5000, "-" * 5000 + "1", "1+" * 50_000 + "1"], ids=len)
def test_absurd_values_are_failed_attempts(value):
    for text in (f"do_it(a={value})", f'{{"name": "do_it", "arguments": {{"a": {value}}}}}'):
        assert [(call.name, call.readable) for call in read_text(text).calls] == [("do_it", False)]


@pytest.mark.parametrize("note", ["a & b", "\ntwo\nlines\n", "ends in </param> and\n<param name=", "x[y[0]]> 1"])
def test_text_in_cdata_is_read_as_it_stands(note):
    tools = read_tools([{"name": "jot", "parameters": {"note": {"type": "string"}}}])
    opening = f'<function name="jot"><param name="note"><![CDATA[{note}'
    assert read_prediction({"response": f"{opening}]]></param></function>"}, tools).calls[0].arguments == {"note": note}
    assert read_prediction({"response": f"{opening}</param></function>"}, tools).malformed
