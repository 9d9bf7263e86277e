import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, roc_auc_score

from toolcall_metrics import InputError
from toolcall_metrics.calibration import calibrate, expected_calibration_error

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/ece.jsonl").read_text("utf-8").splitlines()]


def draw(n, power=1.0, seed=0):
    """Uniform confidences of a model whose chance of being right is its confidence to this power."""
    generator = np.random.default_rng(seed)
    confidences = generator.random(n)
    return confidences, generator.random(n) < confidences**power


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases_that_other_libraries_got_wrong(case):
    inputs = case["confidences"], case["correct"], case["n_bins"]
    assert expected_calibration_error(*inputs) == pytest.approx(case["expect"])
    assert calibrate(*inputs).ece == pytest.approx(case["expect"])
    if "expect_equal_mass" in case:
        assert expected_calibration_error(*inputs, "mass") == pytest.approx(case["expect_equal_mass"])
        assert calibrate(*inputs).ece_equal_mass == pytest.approx(case["expect_equal_mass"])


@pytest.mark.parametrize("kind", [list, np.float32, lambda values: list(np.float32(values))])
def test_a_confidence_on_an_edge_belongs_to_the_bin_above(kind):
    edges = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    bins = calibrate(kind([*edges, 1.0]), [True] * 11).bins
    assert [(one.low, one.n) for one in bins] == [(edge, 2 if edge == 0.9 else 1) for edge in edges]


@pytest.mark.parametrize(("strategy", "theirs"), [("width", "uniform"), ("mass", "quantile")])
def test_bins_agree_with_scikit_learn(strategy, theirs):
    confidences, correct = draw(1000, power=2)
    accuracy, confidence = calibration_curve(correct, confidences, n_bins=10, strategy=theirs)
    result = calibrate(confidences, correct, strategy=strategy)
    assert [one.accuracy.value for one in result.bins] == pytest.approx(accuracy)
    assert [one.confidence for one in result.bins] == pytest.approx(confidence)
    assert result.mce == pytest.approx(np.abs(accuracy - confidence).max())
    assert result.ece == pytest.approx(np.average(abs(accuracy - confidence), weights=[one.n for one in result.bins]))


@pytest.mark.parametrize("digits", [1, 12])
def test_brier_and_auroc_agree_with_scikit_learn_with_ties_and_without(digits):
    confidences, correct = draw(500, power=0.5)
    confidences = confidences.round(digits)
    result = calibrate(confidences, correct)
    assert result.brier == pytest.approx(brier_score_loss(correct, confidences))
    assert result.auroc == pytest.approx(roc_auc_score(correct, confidences))


@pytest.mark.parametrize(("n", "power"), [(200, 1), (2000, 1), (2000, 0.5), (2000, 3)])
def test_smooth_ece_agrees_with_relplot(n, power):
    relplot = pytest.importorskip("relplot", reason='needs relplot: pip install -e ".[dev]"')
    confidences, correct = draw(n, power)
    expected = relplot.smECE(confidences, correct.astype(float))
    assert calibrate(confidences, correct).smooth_ece == pytest.approx(expected, abs=0.002)


def test_area_under_risk_is_the_mean_risk_as_coverage_grows():
    assert calibrate([0.9, 0.8, 0.7], [True, False, True]).aurc == pytest.approx((0 + 1 / 2 + 1 / 3) / 3)


def test_monotonic_skips_empty_bins_and_notices_a_fall():
    assert calibrate([0.1, 0.5, 0.9], [False, True, True]).monotonic
    assert calibrate([0.1, 0.5, 0.9], [False, True, False]).monotonic is False


@pytest.mark.parametrize(("power", "truth"), [(1, 0), (2, 1 / 6)])
def test_the_interval_covers_the_true_ece_even_when_that_is_zero(power, truth):
    intervals = [calibrate(*draw(300, power, seed)).ece_interval for seed in range(60)]
    assert sum(low <= truth <= high for low, high in intervals) >= 55
    assert np.mean([high - low for low, high in intervals]) < 0.16


def test_copies_in_one_cluster_add_no_certainty():
    confidences, correct = draw(200, power=2)
    copies = np.tile(confidences, 8), np.tile(correct, 8)
    once = calibrate(confidences, correct).ece_interval
    assert calibrate(*copies, clusters=list(range(200)) * 8).ece_interval == pytest.approx(once)
    assert np.ptp(calibrate(*copies).ece_interval) < np.ptp(once) / 2


def test_errors_that_cancel_within_a_cluster_leave_no_noise():
    # Every cluster has the same total gap, split at random between two bins.
    first = np.random.default_rng(0).random(400) < 0.5
    confidences, correct = [0.8] * 400 + [0.9] * 400, np.concatenate((first, ~first))
    assert np.ptp(calibrate(confidences, correct, clusters=list(range(400)) * 2).ece_interval) < 0.02
    assert np.ptp(calibrate(confidences, correct).ece_interval) > 0.06


def test_rows_without_a_confidence_are_counted_and_left_out():
    result = calibrate([None, 0.0, 1.0], [True, False, True], clusters=["a", "b", "c"])
    assert (result.n, result.no_confidence, result.ece, result.at_zero.count) == (2, 1, 0, 1)
    assert calibrate([None], [True]).ece is None
    assert expected_calibration_error([], []) is None
    assert calibrate([0.5], [True]).auroc is None


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), -0.1, 87, True, "high", [0.5]])
def test_a_bad_confidence_is_refused_by_its_place(bad):
    with pytest.raises(InputError, match=r"confidences\[1\].*from 0 to 1"):
        calibrate([0.5, bad], [True, False])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0.5], [0.5]), r"correct\[0\]"),
        (([0.5], ["false"]), r"correct\[0\]"),
        (([0.5], [None]), r"correct\[0\]"),
        (([], [True]), "0 confidences but 1"),
        ((0.5, True), "must be a list"),
        (([0.5], [True], 0), "n_bins"),
        (([0.5], [True], 10, "quantile"), "strategy"),
    ],
)
def test_other_bad_input_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        calibrate(*arguments)


@given(st.lists(st.tuples(st.floats(0, 1) | st.sampled_from([0, 0.5, 1]), st.booleans()), min_size=1, max_size=30))
def test_measures_are_bounded_and_ignore_the_order_of_rows(rows):
    result, backwards = calibrate(*zip(*rows, strict=True)), calibrate(*zip(*rows[::-1], strict=True))
    assert 0 <= result.ece_interval[0] <= result.ece <= result.ece_interval[1] <= 1
    assert result.ece <= result.mce + 1e-9
    assert sum(one.n for one in result.bins) == len(rows)
    for name in ("ece", "ece_equal_mass", "smooth_ece", "auroc", "aurc"):
        assert getattr(result, name) == pytest.approx(getattr(backwards, name), abs=1e-5)
