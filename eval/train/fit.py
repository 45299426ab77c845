"""What our training recipes share: LoRA, the loop, checkpoints and the adapter's file."""

import random
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors.torch import load_file, save_file
from transformers import AutoModel

from autofaq.models.encoder import Floats, batches

# Without bf16 instructions, bf16 is slower than fp32.
HALF = torch.cpu._is_avx512_bf16_supported()
CHECKPOINT_STEPS = 100


def add_lora(model: torch.nn.Module, targets: str, rank: int) -> None:
    """Freeze `model`, and give the layers that match `targets` a trainable low-rank update."""
    torch.manual_seed(0)
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=rank, target_modules=targets), model)
    for layer in model.modules():
        if isinstance(layer, LoraLayer):
            layer.cast_input_dtype_enabled = False  # Autocast would only cast it back.
    for parameter in model.parameters():
        if HALF and not parameter.requires_grad:
            parameter.data = parameter.data.bfloat16()


def load_encoder(source: Path) -> torch.nn.Module:
    # On a CPU, dropout's random numbers and the fused attention's backward pass are both slow.
    return AutoModel.from_pretrained(
        source,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
        attn_implementation="eager",
    )


def pooled(
    encoder: torch.nn.Module, inputs: Sequence[tuple[list[int], Floats]]
) -> list[torch.Tensor]:
    """For each pair of token ids and averaging matrix, the averaged token vectors."""
    pad = encoder.config.pad_token_id
    ids = padded([ids for ids, _ in inputs], pad)
    states = encoder(input_ids=ids, attention_mask=ids != pad).last_hidden_state
    return [
        torch.from_numpy(matrix) @ vectors[: matrix.shape[1]]
        for (_, matrix), vectors in zip(inputs, states, strict=True)
    ]


def autocast() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, enabled=HALF)


def padded(rows: Sequence[Sequence[int]], value: int) -> torch.Tensor:
    # Few distinct shapes let the matrix library reuse its compiled kernels.
    width = -(-max(map(len, rows)) // 4) * 4
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows])


def shuffled_batches(lengths: Sequence[int], tokens: int, epoch: int) -> list[list[int]]:
    """One epoch in batches of similar length, in a seeded random order."""
    rng = random.Random(epoch)
    groups = list(batches([length + rng.randrange(4) for length in lengths], tokens))
    return rng.sample(groups, len(groups))


def fit(
    model: torch.nn.Module,
    schedule: Sequence[list[int]],
    loss: Callable[[list[int]], torch.Tensor],
    rate: float,
    checkpoint: Path,
) -> None:
    """Train with a warm-up and a linear decay, resuming from `checkpoint` if it exists."""
    trained = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimizer = torch.optim.AdamW(trained.values(), lr=rate, betas=(0.9, 0.98), fused=True)
    first = 0
    if checkpoint.exists():
        first, weights, state = torch.load(checkpoint)
        model.load_state_dict(weights, strict=False)
        optimizer.load_state_dict(state)
    model.train()
    began, losses = time.monotonic(), []
    for step in range(first, len(schedule)):
        optimizer.param_groups[0]["lr"] = rate * min((step + 1) / 30, 1 - step / len(schedule))
        with autocast():
            value = loss(schedule[step])
        value.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(value.item())
        if (step + 1) % CHECKPOINT_STEPS == 0:
            partial = checkpoint.with_suffix(".partial")
            torch.save((step + 1, trained, optimizer.state_dict()), partial)
            partial.replace(checkpoint)
            mean = sum(losses[-CHECKPOINT_STEPS:]) / len(losses[-CHECKPOINT_STEPS:])
            seconds = time.monotonic() - began
            print(f"step {step + 1}/{len(schedule)} loss {mean:.3f} {seconds:.0f} s", flush=True)
    model.eval()
    checkpoint.unlink(missing_ok=True)


def save_adapter(model: torch.nn.Module, path: Path, head: torch.nn.Module | None = None) -> None:
    """Write the trained tensors in the form that `autofaq.models.convert` merges."""
    tensors = _trained(model, head)
    save_file({name: t.detach().half().contiguous() for name, t in tensors.items()}, path)


def load_adapter(model: torch.nn.Module, path: Path, head: torch.nn.Module | None = None) -> None:
    saved = load_file(path)
    for name, parameter in _trained(model, head).items():
        parameter.data.copy_(saved[name])


def _trained(model: torch.nn.Module, head: torch.nn.Module | None) -> dict[str, torch.Tensor]:
    parameters = *model.named_parameters(), *(head.named_parameters() if head else ())
    return {
        re.sub(r"lora_([AB])\.default\.weight", r"weight.\1", name): parameter
        for name, parameter in parameters
        if parameter.requires_grad
    }
