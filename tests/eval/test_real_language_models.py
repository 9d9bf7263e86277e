"""A few tasks on SmolLM2-360M-Instruct, through a llama.cpp server and through transformers."""

import urllib3

from toolcall_eval import ModelOptions, load_model, run

SMOLLM2 = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"


def tool(name, description, field):
    schema = {"type": "object", "properties": {field: {"type": "string"}}, "required": [field]}
    return {"name": name, "description": description, "parameters": schema}


def task(query, name, **arguments):
    tools = [tool("get_weather", "Get the weather in a city.", "city"), tool("play_music", "Play music.", "artist")]
    return {"id": query, "query": query, "tools": tools, "gold": [{"name": name, "arguments": arguments}]}


TASKS = [
    task("Get the weather in Oslo", "get_weather", city="Oslo"),
    task("Play music by Miles Davis", "play_music", artist="Miles Davis"),
    task("What is the weather in Lima?", "get_weather", city="Lima"),
]


def check(result, source):
    assert result.summary.errors == 0
    assert result.summary.accuracy.count >= 2
    for prediction in (record.prediction for record in result.records):
        assert prediction.confidence_source == source and 0 < prediction.confidence < 1
        assert prediction.input_tokens > prediction.output_tokens > 0 and prediction.tokens_per_second > 0


def test_a_llama_cpp_server_makes_calls_with_a_confidence(llama_url, tmp_path):
    name = urllib3.request("GET", f"{llama_url}/models").json()["data"][0]["id"]
    model = load_model(f"openai:{name}", ModelOptions(llama_url, max_tokens=48))
    result = run(model, tasks=TASKS, out=tmp_path)
    check(result, "logprobs")
    assert result.info.identity["server"]["engine"].startswith("llama.cpp")

    first = result.records[0]
    conversation = model.open(first.task.tools, first.task.system)
    assert conversation.ask(first.task.query).confidence == first.prediction.confidence
    assert conversation.tell([{"sky": "clear"}]).input_tokens > first.prediction.input_tokens


def test_transformers_makes_calls_with_a_confidence(hf_extra, tmp_path):
    result = run(SMOLLM2, tasks=TASKS, out=tmp_path, options=ModelOptions(max_tokens=64))
    check(result, "token_probabilities")
    assert len(result.info.identity["revision"]) == 40
