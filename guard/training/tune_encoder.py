"""Tunes the default encoder to hear what a sentence wants. It needs torch and transformers.

python guard/training/tune_encoder.py

The mean of its tokens learns to tell near tools' requests apart, and its first token a request from a mention. Only
biases and layer norms are trained: the quantised model keeps those as they are, so the guard can swap them in.
"""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from corpus import ASKED, HERE, Domain, as_spoken, read_cases, read_intents, read_sentences
from derived import with_remarks
from transformers import AutoModel, AutoTokenizer

from toolcall_guard.language import name_words
from toolcall_guard.profiles import profile_tool
from toolcall_guard.tuned import FILE, HEAD

UNQUANTISED = "sentence-transformers/all-MiniLM-L6-v2"
STEPS, RATE, SHARPNESS = 700, 3e-3, 12
REQUESTS, MOODS, LOOK_UPS = 6, 64, 8
"""So many in one step: of each tool of a catalog, of all that is labelled by mood, and of the reading intents."""
SHARES = {"families": 2, "intents": 2, "cases": 1}
"""How often a step's catalog comes from each folder."""


class Mood(NamedTuple):
    text: str
    reads: bool
    asks: bool


class Network(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(UNQUANTISED)
        self.body = AutoModel.from_pretrained(UNQUANTISED, add_pooling_layer=False).requires_grad_(False)
        self.tuned = {n: p.requires_grad_() for n, p in self.body.named_parameters() if "bias" in n or "LayerNorm" in n}
        self.head = torch.nn.Linear(self.body.config.hidden_size, 2)

    def forward(self, texts: Sequence[str]) -> tuple[Any, Any]:
        """Each text's vector, and the log-odds that it asks for a tool that acts, and for one that reads."""
        order = torch.tensor([len(text) for text in texts]).argsort(stable=True)
        sums, firsts = [], []
        for alike in order.split(24):  # Texts of one length need little padding.
            read = self.tokenizer([texts[place] for place in alike], padding=True, return_tensors="pt")
            tokens = self.body(**read).last_hidden_state
            sums.append((tokens * read["attention_mask"][..., None]).sum(dim=1))
            firsts.append(tokens[:, 0])
        back = order.argsort()
        return torch.nn.functional.normalize(torch.cat(sums)[back], dim=1), self.head(torch.cat(firsts)[back])

    def weights(self) -> dict[str, Any]:
        head = torch.cat([self.head.weight, self.head.bias[:, None]], dim=1)
        return {name: each.detach().numpy().astype(np.float16) for name, each in (self.tuned | {HEAD: head}).items()}


def moods_of(domains: Sequence[Domain]) -> Iterator[Mood]:
    for domain in domains:
        reads = {tool.name: profile_tool(tool).reads for tool in domain.tools}
        for case in (case for case in domain.cases if case.kind in (*ASKED, "mention")):
            yield Mood(case.request, reads[case.call.name], case.kind in ASKED)


def mood_loss(network: Network, moods: Sequence[Mood]) -> Any:
    log_odds = network([random.choice([each.text, as_spoken(each.text)]) for each in moods])[1]
    own = log_odds[range(len(moods)), [int(each.reads) for each in moods]]
    return torch.nn.functional.binary_cross_entropy_with_logits(own, torch.tensor([float(each.asks) for each in moods]))


def intent_loss(network: Network, domain: Domain) -> Any:
    """Low if each text is nearest to the others of its tool. All are of one catalog, so the topic does not help."""
    texts: list[str] = []
    numbers: list[int] = []
    for number, tool in enumerate(domain.tools):
        asking = sorted({case.request for case in domain.cases if case.call.name == tool.name and case.kind in ASKED})
        if asking:
            texts += random.sample(asking, min(REQUESTS, len(asking)))
            texts.append(random.choice([" ".join(name_words(tool.name)), tool.description]))
            numbers += [number] * (len(texts) - len(numbers))
    vectors, tools, itself = network(texts)[0], torch.tensor(numbers), torch.eye(len(texts), dtype=torch.bool)
    chances = (SHARPNESS * vectors @ vectors.T).masked_fill(itself, -1e4).log_softmax(dim=1)
    same = (tools[:, None] == tools) & ~itself
    return -((chances * same).sum(dim=1) / same.sum(dim=1)).mean()


def main() -> None:
    random.seed(0)
    torch.manual_seed(0)
    folders = {
        name: [(read_cases if name == "cases" else read_intents)(path) for path in sorted(HERE.glob(f"{name}/*.txt"))]
        for name in SHARES
    }
    remarks, dice = list(read_sentences(HERE / "remarks.txt")), random.Random(0)
    moods = [*moods_of([with_remarks(domain, remarks, dice) for domain in folders["cases"]])]
    for path in sorted(HERE.glob("requests/*.txt")):
        moods += [Mood(each.text, each.profile.reads, each.asks) for each in read_sentences(path)]
    # The other intents may be asked for with "how do I", which is no leave to act.
    look_ups = [each for each in moods_of(folders["families"] + folders["intents"]) if each.reads]

    network = Network().train()
    optimiser = torch.optim.Adam([each for each in network.parameters() if each.requires_grad], RATE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(1, 2 * (1 - step / STEPS)))
    for step, folder in enumerate(random.choices([*SHARES], [*SHARES.values()], k=STEPS), 1):
        losses = [mood_loss(network, random.sample(moods, MOODS) + random.sample(look_ups, LOOK_UPS))]
        losses += [intent_loss(network, random.choice(folders[folder]))] if step % 2 == 0 else []
        optimiser.zero_grad()
        torch.stack(losses).sum().backward()
        optimiser.step()
        schedule.step()
        if step % 50 == 0:
            print(
                f"step {step}: losses {losses[0].item():.2f} for moods, {losses[1].item():.2f} for intents", flush=True
            )
    np.savez_compressed(HERE.parent / "toolcall_guard" / FILE, **network.weights())


if __name__ == "__main__":
    main()
