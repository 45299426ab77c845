"""Our int8 conversions against the same checkpoints on transformers."""

import numpy as np
import pytest
from safetensors.numpy import load_file

from autofaq.models.encoder import Encoder
from autofaq.models.store import FLAN_T5, MINILM, ROBERTA_SQUAD2, WEIGHTS, converted
from autofaq.models.writer import Writer, faq_prompt
from tests.texts import passage

pytestmark = pytest.mark.slow

TEXT = "Tides are caused mainly by the gravity of the Moon, which stretches the oceans."


def reference(kind, checkpoint, adapter):
    import torch
    import transformers

    source = checkpoint.download()
    model = getattr(transformers, kind).from_pretrained(source)
    tensors = {name: torch.tensor(value).float() for name, value in load_file(adapter).items()}
    for name in (name.removesuffix(".A") for name in tensors if name.endswith(".A")):
        model.get_parameter(name).data += tensors[f"{name}.B"] @ tensors[f"{name}.A"]
    return model, transformers.AutoTokenizer.from_pretrained(checkpoint.repo)


@pytest.mark.parametrize(
    ("checkpoint", "name"), [(MINILM, "summariser"), (ROBERTA_SQUAD2, "ranker")]
)
def test_an_encoder_gives_the_same_vectors(checkpoint, name):
    adapter = WEIGHTS / f"{name}.safetensors"
    model, tokenizer = reference("AutoModel", checkpoint, adapter)
    encoder = Encoder(converted(checkpoint, adapter))
    ids = tokenizer(TEXT, return_tensors="pt").input_ids
    assert encoder.tokenizer.encode(TEXT).ids == ids[0].tolist()
    [ours] = encoder.run(ids.tolist(), lambda _, vectors: vectors)
    theirs = model(ids).last_hidden_state.detach().numpy()
    [unadapted] = Encoder(converted(checkpoint)).run(ids.tolist(), lambda _, vectors: vectors)
    # RoBERTa's few very large activations make int8 coarse: the ranker measures 0.96.
    agreement = np.corrcoef([theirs.ravel(), ours.ravel(), unadapted.ravel()])[0]
    assert agreement[1] > 0.95 > agreement[2]


def test_the_writer_gives_the_same_question():
    adapter = WEIGHTS / "writer.safetensors"
    model, tokenizer = reference("AutoModelForSeq2SeqLM", FLAN_T5, adapter)
    prompt = faq_prompt(passage(TEXT))
    [ids] = model.generate(**tokenizer(prompt, return_tensors="pt"), max_new_tokens=30)
    [[ours]] = Writer(converted(FLAN_T5, adapter)).write([prompt], 1)
    assert ours.text == tokenizer.decode(ids, skip_special_tokens=True)
