"""All the experiments of one run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from toolcall_eval.experiments.abstention import Abstention, abstention
from toolcall_eval.experiments.ai_phrasing import AiPhrasing, ai_phrasing
from toolcall_eval.experiments.argument_complexity import ArgumentComplexity, argument_complexity
from toolcall_eval.experiments.calibration import Confidence, calibration
from toolcall_eval.experiments.catalog_size import CatalogSize, catalog_size
from toolcall_eval.experiments.extraction import Extraction, extraction
from toolcall_eval.experiments.first_break import FirstBreak, first_break
from toolcall_eval.experiments.haystack import Haystack, haystack
from toolcall_eval.experiments.noise import Noise, noise
from toolcall_eval.experiments.paraphrase import Paraphrase, paraphrase
from toolcall_eval.experiments.request_kinds import RequestKind, request_kinds
from toolcall_eval.experiments.schema_census import SchemaCensus, schema_census
from toolcall_metrics import Scored


@dataclass(frozen=True, slots=True)
class Study:
    """An experiment is None where the records hold nothing for it."""

    first_break: FirstBreak | None
    request_kinds: tuple[RequestKind, ...]
    paraphrase: Paraphrase | None
    catalog_size: CatalogSize | None
    argument_complexity: ArgumentComplexity | None
    abstention: Abstention | None
    calibration: Confidence | None
    noise: Noise | None
    extraction: Extraction | None
    ai_phrasing: AiPhrasing | None
    schema_census: SchemaCensus | None
    haystack: Haystack | None


def run_study(records: Sequence[Scored]) -> Study:
    """Every experiment over the scored records of one model. No model is asked."""
    return Study(
        first_break=first_break(records),
        request_kinds=tuple(request_kinds(records)),
        paraphrase=paraphrase(records),
        catalog_size=catalog_size(records),
        argument_complexity=argument_complexity(records),
        abstention=abstention(records),
        calibration=calibration(records),
        noise=noise(records),
        extraction=extraction(records),
        ai_phrasing=ai_phrasing(records),
        schema_census=schema_census(records),
        haystack=haystack(records),
    )
