"""What the models run on."""

import ctypes
import sys
from dataclasses import dataclass
from typing import Any, Self

lazy import ctranslate2
lazy from loky import cpu_count  # Heeds affinity and a container's quota.

from autofaq.errors import AutoFaqError
from autofaq.settings import Device

# CTranslate2 opens this at its first product on a GPU, and its wheel does not bring it.
CUBLAS = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"


@dataclass(frozen=True)
class Hardware:
    """`lanes` batches run side by side. One thread each beats shared threads on small batches."""

    device: str
    lanes: int

    @classmethod
    def choose(cls, device: Device = "auto", threads: int | None = None) -> Self:
        if device != "cpu":
            if not (obstacle := _why_no_gpu()):
                return cls("cuda", 1)
            if device == "cuda":
                raise AutoFaqError(f"The device cuda cannot be used: {obstacle}.")
        return cls("cpu", threads or cores())

    def options(self) -> dict[str, Any]:
        """For a CTranslate2 model."""
        threads = {"inter_threads": self.lanes, "intra_threads": 1}
        return {"device": self.device, "compute_type": "int8", **threads}


def cores(limit: int | None = 8) -> int:
    usable = int(cpu_count())
    return min(usable, limit or usable)


def _why_no_gpu() -> str:
    if not ctranslate2.get_cuda_device_count():
        return "no NVIDIA GPU with a working driver was found"
    if "int8" not in ctranslate2.get_supported_compute_types("cuda"):
        return "the GPU has no int8 arithmetic"
    try:
        ctypes.CDLL(CUBLAS)
    except OSError:
        return f"{CUBLAS}, of CUDA 12, is not on the library path"
    return ""
