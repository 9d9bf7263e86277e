"""The demo on a metric's Space. `toolcall build` puts it beside each module's script as `app.py`."""

import json
from pathlib import Path
from typing import Any

import evaluate
import gradio as gr

MAX_CHARACTERS = 2_000_000


def make_demo(folder: Path) -> Any:
    """A page that scores pasted JSON with the module in `folder`. It opens with the folder's example."""
    script = next(folder.glob("toolcall_*.py"))
    module = type(evaluate.load(str(script)))
    example = json.loads((folder / "example.json").read_text(encoding="utf-8"))
    card = (folder / "README.md").read_text(encoding="utf-8").split("---\n", 2)[2]

    def compute(predictions: str, references: str, options: str) -> Any:
        inputs = {"predictions": _read(predictions, "Predictions", list)}
        inputs["references"] = _read(references, "References", list)
        chosen = _read(options or "{}", "Options", dict)
        try:
            # An instance holds what was added to it, so each request gets its own.
            return module(keep_in_memory=True).compute(**(chosen | inputs))
        except ValueError as error:
            raise _refusal(str(error)) from None

    texts = [_lines(example["predictions"]), _lines(example["references"]), json.dumps(example.get("options", {}))]
    with gr.Blocks(title=script.stem, analytics_enabled=False) as demo:
        with gr.Row():
            with gr.Column():
                labels = ("Predictions", "References", "Options")
                boxes = [gr.Textbox(text, label=label, max_lines=12) for text, label in zip(texts, labels, strict=True)]
                button = gr.Button("Compute", variant="primary")
            result = gr.JSON(compute(*texts), label=script.stem, max_height=600)
        gr.Markdown(card)
        button.click(compute, boxes, result, api_name="compute")
    return demo


def _read(text: str, label: str, kind: type) -> Any:
    if len(text or "") > MAX_CHARACTERS:
        raise _refusal(f"{label} may have at most {MAX_CHARACTERS:,} characters here.")
    try:
        value = json.loads(text or "")
    except (ValueError, RecursionError) as error:
        raise _refusal(f"{label} must be JSON: {error}.") from None
    if not isinstance(value, kind):
        raise _refusal(f"{label} must be a JSON {'list' if kind is list else 'object'}.")
    return value


def _refusal(message: str) -> Any:
    # Gradio shows an error's message as HTML, and it may quote the visitor's text.
    return gr.Error(message.replace("&", "&amp;").replace("<", "&lt;"), print_exception=False)


def _lines(values: list[Any]) -> str:
    """JSON with one entry a line, or on one line if that is short."""
    text = json.dumps(values)
    return text if len(text) < 200 else "[\n" + ",\n".join(json.dumps(value) for value in values) + "\n]"


if __name__ == "__main__":
    make_demo(Path(__file__).resolve().parent).launch()
