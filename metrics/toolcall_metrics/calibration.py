"""How well a model's confidence matches, and ranks, its chance of being right."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from .confidences import Sample, read_sample
from .errors import InputError, brief
from .intervals import RESAMPLES, SEED, Z_95, Rate, clustered_rate

if TYPE_CHECKING:
    from numpy.typing import NDArray

Strategy = Literal["width", "mass"]

MAX_BINS = 1000
_SMOOTHING_CELLS = 4096
_CLEAR_GAP = 3.0
"""Standard errors beyond which the sign of a bin's gap is taken as known."""


@dataclass(frozen=True, slots=True)
class Bin:
    """The rows whose confidence is in [low, high), or in [low, 1] for the last bin. `confidence` is their mean."""

    low: float
    high: float
    n: int
    confidence: float
    accuracy: Rate


@dataclass(frozen=True, slots=True)
class Calibration:
    """Measures over the `n` rows that have a confidence. Each is None where nothing was measured."""

    n: int
    no_confidence: int
    accuracy: Rate
    at_zero: Rate
    """The share of confidences that are exactly 0."""
    mean_confidence: float | None = None
    ece: float | None = None
    """Over `bins`, which have equal width unless the strategy was "mass"."""
    ece_interval: tuple[float, float] | None = None
    ece_equal_mass: float | None = None
    ece_equal_mass_interval: tuple[float, float] | None = None
    smooth_ece: float | None = None
    mce: float | None = None
    brier: float | None = None
    auroc: float | None = None
    """The chance that a right answer has more confidence than a wrong one. None unless there are both."""
    aurc: float | None = None
    """The area under the curve of risk against coverage. Lower is better."""
    bins: tuple[Bin, ...] = ()
    """The bins that hold a row, from the least confident."""
    monotonic: bool | None = None
    """Whether accuracy never falls from one bin to the next."""

    def to_json(self) -> dict[str, Any]:
        return dataclasses.asdict(self)


def expected_calibration_error(
    confidences: Iterable[float | None], correct: Iterable[bool], n_bins: int = 10, strategy: Strategy = "width"
) -> float | None:
    """The mean gap between confidence and accuracy over bins, or None if no row has a confidence."""
    check_binning(n_bins, strategy)
    sample = read_sample(confidences, correct)
    if not len(sample):
        return None
    return float(np.abs(_gaps(sample, _place(sample, _edges(sample, n_bins, strategy)))).sum())


def calibrate(
    confidences: Iterable[float | None],
    correct: Iterable[bool],
    n_bins: int = 10,
    strategy: Strategy = "width",
    *,
    clusters: Iterable[Hashable] | None = None,
) -> Calibration:
    """Every measure of calibration. Rows with the same cluster are not taken as independent in the intervals."""
    check_binning(n_bins, strategy)
    sample = read_sample(confidences, correct, clusters)
    accuracy, at_zero = _rate(sample.correct, sample.cluster), _rate(sample.confidence == 0, sample.cluster)
    if not len(sample):
        return Calibration(0, sample.no_confidence, accuracy, at_zero)
    edges = _edges(sample, n_bins, strategy)
    place = _place(sample, edges)
    bins = tuple(_bin(sample, place == index, edges[index], edges[index + 1]) for index in np.unique(place))
    shares = [one.accuracy.count / one.n for one in bins]
    ece, interval = _ece_with_interval(sample, place)
    mass_ece, mass_interval = _ece_with_interval(sample, _place(sample, _edges(sample, n_bins, "mass")))
    right, wrong = _counts_by_confidence(sample)
    return Calibration(
        n=len(sample),
        no_confidence=sample.no_confidence,
        accuracy=accuracy,
        at_zero=at_zero,
        mean_confidence=float(sample.confidence.mean()),
        ece=ece,
        ece_interval=interval,
        ece_equal_mass=mass_ece,
        ece_equal_mass_interval=mass_interval,
        smooth_ece=_smooth_ece(sample),
        mce=max(abs(share - one.confidence) for share, one in zip(shares, bins, strict=True)),
        brier=float(np.mean((sample.confidence - sample.correct) ** 2)),
        auroc=_auroc(right, wrong),
        aurc=float((right + wrong) @ (wrong.cumsum() / (right + wrong).cumsum()) / len(sample)),
        bins=bins,
        monotonic=all(lower <= higher for lower, higher in itertools.pairwise(shares)),
    )


def check_binning(n_bins: object, strategy: object) -> None:
    if isinstance(n_bins, bool) or not isinstance(n_bins, (int, np.integer)) or not 1 <= n_bins <= MAX_BINS:
        raise InputError(f"`n_bins` must be a whole number from 1 to {MAX_BINS}, not {brief(n_bins)}")
    if strategy not in ("width", "mass"):
        raise InputError(f'`strategy` must be "width" or "mass", not {brief(strategy)}')


def _edges(sample: Sample, n_bins: int, strategy: Strategy) -> NDArray[np.float64]:
    if strategy == "width":
        # Dividing gives 3/10 == 0.3, where linspace gives 0.30000000000000004.
        return np.arange(n_bins + 1, dtype=np.float64) / n_bins
    # Edges are confidences, not ranks, so that ties share a bin and the order of the rows does not matter.
    starts = np.unique(np.sort(sample.confidence)[np.arange(n_bins) * len(sample) // n_bins])
    return np.concatenate(([0.0], starts[1:], [1.0]))


def _place(sample: Sample, edges: NDArray[np.float64]) -> NDArray[np.intp]:
    return np.searchsorted(edges[1:-1], sample.confidence, side="right")


def _gaps(sample: Sample, place: NDArray[np.intp]) -> NDArray[np.float64]:
    """Each bin's accuracy minus its confidence, times its share of the rows."""
    return np.asarray(np.bincount(place, weights=sample.correct - sample.confidence) / len(sample), dtype=np.float64)


def _rate(hits: NDArray[np.bool_], cluster: NDArray[np.int64]) -> Rate:
    return clustered_rate(np.bincount(cluster, weights=hits), np.bincount(cluster))


def _bin(sample: Sample, inside: NDArray[np.bool_], low: float, high: float) -> Bin:
    accuracy = _rate(sample.correct[inside], sample.cluster[inside])
    return Bin(float(low), float(high), accuracy.n, float(sample.confidence[inside].mean()), accuracy)


def _ece_with_interval(sample: Sample, place: NDArray[np.intp]) -> tuple[float, tuple[float, float]]:
    """ECE and its 95% interval.

    Noise can only add to the absolute gap of a calibrated bin, so a percentile bootstrap would never cover 0. The
    lower end therefore takes off the whole of the noise in each bin whose sign is in doubt.
    """
    gaps = _gaps(sample, place)
    ece = float(np.abs(gaps).sum())
    noise = _gap_noise(sample, place, gaps)
    signed = noise * np.where(gaps < 0, -1, 1)
    excess = np.where(np.abs(gaps) > _CLEAR_GAP * noise.std(axis=0), signed, np.abs(noise)).sum(axis=1)
    # Rows that all agree show no noise. Wilson's margin at 0% or 100% is the least that they leave open.
    least = Z_95**2 / (int(sample.cluster.max()) + 1 + Z_95**2)
    down, up = float(np.quantile(excess, 0.975)), Z_95 * float(signed.sum(axis=1).std())
    return ece, (max(0.0, ece - max(down, least)), min(1.0, ece + max(up, least)))


def _gap_noise(sample: Sample, place: NDArray[np.intp], gaps: NDArray[np.float64]) -> NDArray[np.float64]:
    """Seeded normal draws with the cluster-robust covariance of the bins' gaps."""
    residuals, sizes = sample.correct - sample.confidence, np.bincount(sample.cluster).astype(np.float64)
    cross = np.outer(np.bincount(place, weights=residuals * sizes[sample.cluster]), gaps)
    scatter = _products(residuals, sample.cluster, place) - cross - cross.T + (sizes @ sizes) * np.outer(gaps, gaps)
    values, vectors = np.linalg.eigh(scatter / len(sample) ** 2)
    root = (vectors * np.sqrt(values.clip(0))) @ vectors.T
    return np.asarray(np.random.default_rng(SEED).standard_normal((RESAMPLES, len(gaps))) @ root, dtype=np.float64)


def _products(residuals: NDArray[np.float64], cluster: NDArray[np.int64], place: NDArray[np.intp]) -> Any:
    """For each two bins, the sum over clusters of the product of the cluster's residuals in the one and the other."""
    n_bins = int(place.max()) + 1
    cells, cell = np.unique(cluster * n_bins + place, return_inverse=True)
    sums, (owner, column) = np.bincount(cell, weights=residuals), np.divmod(cells, n_bins)
    products = np.diag(np.bincount(column, weights=sums**2))
    # A cluster's cells are neighbours, so pairing them by distance needs no table of clusters by bins.
    for distance in range(1, int(np.bincount(owner).max())):
        first = np.flatnonzero(owner[:-distance] == owner[distance:])
        np.add.at(products, (column[first], column[first + distance]), sums[first] * sums[first + distance])
    return products + np.triu(products, 1).T


def _smooth_ece(sample: Sample) -> float:
    """Błasiok and Nakkiran's smECE: residuals smoothed by a reflected Gaussian as wide as the error that it finds."""
    cells = _SMOOTHING_CELLS
    cell = np.minimum((sample.confidence * cells).astype(np.int64), cells - 1)
    residuals = np.bincount(cell, weights=sample.correct - sample.confidence, minlength=cells) / len(sample)
    # Reflecting at 0 and at 1 is the same as smoothing around a circle made of the interval and its mirror image.
    spectrum = np.fft.rfft(np.concatenate((residuals, residuals[::-1])))
    frequencies = np.pi * np.arange(cells + 1)
    low, high, error = 0.0, 1.0, 0.0
    for _ in range(20):
        width = (low + high) / 2
        error = float(np.abs(np.fft.irfft(spectrum * np.exp(-((frequencies * width) ** 2) / 2))).sum() / 2)
        low, high = (width, high) if error > width else (low, width)
    return min(error, 1.0)


def _counts_by_confidence(sample: Sample) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """How many rows are right, and how many wrong, at each distinct confidence, from the highest."""
    _, rank = np.unique(-sample.confidence, return_inverse=True)
    right = np.bincount(rank, weights=sample.correct).astype(np.int64)
    return right, np.bincount(rank) - right


def _auroc(right: NDArray[np.int64], wrong: NDArray[np.int64]) -> float | None:
    pairs = int(right.sum()) * int(wrong.sum())
    return float(wrong @ (right.cumsum() - right / 2) / pairs) if pairs else None
