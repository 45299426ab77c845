"""Choosing a device. The driver's answers are stood in for, as tests may have no GPU."""

import ctranslate2
import pytest

from autofaq import AutoFaqError
from autofaq.models import hardware
from autofaq.models.hardware import Hardware


@pytest.mark.parametrize(
    ("count", "types", "cause"),
    [(0, {"int8"}, "no NVIDIA GPU"), (1, {"float32"}, "no int8"), (1, {"int8"}, "library path")],
)
def test_a_gpu_that_cannot_work_is_passed_over_or_named(monkeypatch, count, types, cause):
    monkeypatch.setattr(ctranslate2, "get_cuda_device_count", lambda: count)
    monkeypatch.setattr(ctranslate2, "get_supported_compute_types", lambda _: types)
    monkeypatch.setattr(hardware, "CUBLAS", "libabsent.so")
    assert Hardware.choose("auto", 3) == Hardware("cpu", 3)
    with pytest.raises(AutoFaqError, match=cause):
        Hardware.choose("cuda")


def test_a_usable_gpu_is_taken_unless_the_cpu_is_asked_for(monkeypatch):
    monkeypatch.setattr(hardware, "_why_no_gpu", lambda: "")
    assert [Hardware.choose(name).device for name in ("auto", "cpu")] == ["cuda", "cpu"]
