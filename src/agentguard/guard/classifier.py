"""A text classifier of the user's choice, in ONNX."""

import json
from pathlib import Path

from agentguard.core.errors import UsageError

_WINDOW, _STEP = 510, 448


class OnnxClassifier:
    """Gives the highest chance of the label over windows that cover the whole text."""

    def __init__(self, model: str, label: str, folder: Path) -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer
        except ImportError:
            raise UsageError(
                'A classifier needs an extra. In a clone of AgentGuard, run: pip install ".[onnx]"'
            ) from None
        try:
            weights, vocabulary, config = _files(
                folder / model if (folder / model).is_dir() else _download(model)
            )
            labels = {name.lower(): int(n) for n, name in json.loads(config.read_bytes())["id2label"].items()}
            tokenizer = Tokenizer.from_file(str(vocabulary))
            tokenizer.truncation = tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(weights, providers=["CPUExecutionProvider"])
        except Exception as error:
            needs = "It needs model.onnx, tokenizer.json and a config.json with id2label."
            raise UsageError(
                f"The classifier {model} cannot be loaded: {type(error).__name__}. {needs}"
            ) from None
        if label.lower() not in labels:
            raise UsageError(f'The classifier {model} has no label "{label}". It has: {", ".join(labels)}.')
        self._label = labels[label.lower()]

    def __call__(self, text: str) -> float:
        import numpy as np

        ids, best = list(self._tokenizer.encode(text).ids), 0.0
        # The first and the last are the model's own marks, which each window needs.
        for start in range(1, max(2, len(ids) - 1 - _WINDOW + _STEP), _STEP):
            window = np.array(
                [[*ids[:1], *ids[start : min(start + _WINDOW, len(ids) - 1)], *ids[-1:]]], dtype=np.int64
            )
            inputs = {
                "input_ids": window,
                "attention_mask": np.ones_like(window),
                "token_type_ids": np.zeros_like(window),
            }
            logits = self._session.run(
                None, {each.name: inputs[each.name] for each in self._session.get_inputs()}
            )[0][0]
            chances = np.exp(logits - logits.max())
            best = max(best, float(chances[self._label] / chances.sum()))
        return best


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    return Path(snapshot_download(name, allow_patterns=["*model.onnx", "*tokenizer.json", "*config.json"]))


def _files(folder: Path) -> list[Path]:
    names = ("model.onnx", "tokenizer.json", "config.json")
    return [folder / name if (folder / name).exists() else folder / "onnx" / name for name in names]
