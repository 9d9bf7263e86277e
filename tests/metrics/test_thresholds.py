import json

import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve

from toolcall_metrics import InputError
from toolcall_metrics.thresholds import certify_threshold, risk_coverage, sweep


def calibrated(n, seed=0):
    """At threshold t, this model escalates a share t, and a share (1 - t) / 2 of what it accepts is wrong."""
    generator = np.random.default_rng(seed)
    confidences = generator.random(n)
    return confidences, generator.random(n) < confidences


def test_a_threshold_accepts_what_is_at_or_above_it():
    (point,) = sweep([0.2, 0.3, 0.3, 0.9, None], [True, False, True, True, False], [0.3])
    rates = point.error, point.escalation, point.wrong_let_through, point.right_lost
    assert [(rate.count, rate.n) for rate in rates] == [(1, 3), (1, 4), (1, 1), (1, 3)]


def test_error_is_not_measured_when_nothing_is_accepted():
    assert sweep([0.5], [True])[-1].error.value is None
    assert sweep([None], [True]) == risk_coverage([], []) == ()


def test_risk_is_one_minus_the_precision_of_scikit_learn():
    confidences, correct = calibrated(400)
    confidences = confidences.round(1)
    precision, _, thresholds = precision_recall_curve(correct, confidences)
    points = risk_coverage(confidences, correct)[::-1]
    assert [point.threshold for point in points] == list(thresholds)
    assert [1 - point.risk for point in points] == pytest.approx(precision[:-1])
    assert [point.coverage for point in points] == [np.mean(confidences >= level) for level in thresholds]


def test_a_long_curve_is_thinned_and_still_ends_at_full_coverage():
    points = risk_coverage(*calibrated(1000), max_points=20)
    assert (len(points), points[-1].coverage) == (20, 1)


def test_a_certified_threshold_truly_meets_both_limits():
    found = [certify_threshold(*calibrated(5000, seed), 0.25, 0.7).threshold for seed in range(50)]
    assert all(0.5 <= threshold <= 0.7 for threshold in found)


def test_an_impossible_goal_is_not_certified_though_samples_often_seem_to_meet_it():
    statuses = [certify_threshold(*calibrated(200, seed), 0.2, 0.59).status for seed in range(300)]
    assert statuses.count("unproven") > 60
    assert statuses.count("certified") <= 15


@pytest.mark.parametrize(("n", "status"), [(148, "unproven"), (149, "certified")])
def test_a_flawless_sample_must_still_be_large_enough(n, status):
    # 0.95 ** 149 is the first power under 0.05 / 104.
    assert certify_threshold([0.9] * n, [True] * n, 0.05, 0).status == status


def test_repeats_of_one_request_count_once():
    certificate = certify_threshold([0.9] * 400, [True] * 400, 0.05, 0.5, clusters=list(range(40)) * 10)
    assert (certificate.status, certificate.n, certificate.threshold) == ("unproven", 40, None)
    assert "too few" in str(certificate)


def test_the_lowest_safe_threshold_is_chosen():
    certificate = certify_threshold([0.3] * 200 + [0.9] * 800, [False] * 200 + [True] * 800, 0.05, 0.3)
    assert certificate.certified
    assert certificate.threshold == 0.31
    assert "0.31" in json.loads(json.dumps(certificate.to_json()))["answer"]


def test_it_says_when_there_is_no_threshold():
    assert str(certify_threshold([0.9] * 100, [True, False] * 50, 0.05, 1)).startswith("No threshold keeps")
    assert "no answer has a confidence" in str(certify_threshold([None], [True], 0.05, 1))


@pytest.mark.parametrize("limits", [(5, 0.5), (0.05, -1), (float("nan"), 0.5), (0.05, 0.5, 0), ("5%", 0.5)])
def test_bad_limits_are_refused(limits):
    with pytest.raises(InputError, match="must be"):
        certify_threshold([0.5], [True], *limits)
