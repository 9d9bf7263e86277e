"""Simulates models whose true calibration is known, and counts how often the intervals and certificates are right."""

import numpy as np

from toolcall_metrics.calibration import calibrate
from toolcall_metrics.intervals import rate
from toolcall_metrics.thresholds import certify_threshold

TRIALS = 1000


def draw(n: int, power: float, seed: int) -> tuple[list[float], list[bool]]:
    """Uniform confidences, each right with a chance of itself to this power."""
    generator = np.random.default_rng(seed)
    confidences = generator.random(n)
    return confidences.tolist(), (generator.random(n) < confidences**power).tolist()


def main() -> None:
    for power in (1, 1.2, 2):
        truth = 1 / 2 - 1 / (power + 1)
        for n in (100, 1000):
            intervals = [calibrate(*draw(n, power, seed)).ece_interval or (0, 1) for seed in range(TRIALS)]
            covered = rate(low <= truth <= high for low, high in intervals)
            width = np.mean([high - low for low, high in intervals])
            print(f"true ECE {truth:.3f}, {n} rows: covered {covered}, mean width {width:.3f}")
    # For the calibrated model, error within 20% takes a threshold of 0.6, which escalates 60%.
    for max_escalation, n in ((0.59, 1000), (0.8, 1000), (0.8, 5000)):
        found = [certify_threshold(*draw(n, 1, seed), 0.2, max_escalation) for seed in range(TRIALS)]
        seems, certified = rate(one.status != "none" for one in found), rate(one.certified for one in found)
        wrong = rate(one.threshold is not None and not 0.6 <= one.threshold <= max_escalation for one in found)
        print(
            f"escalation {max_escalation}, {n} rows: met on the sample {seems}, certified {certified}, wrongly {wrong}"
        )


if __name__ == "__main__":
    main()
