"""A text classifier of the user's choice, in ONNX, read as its config.json says."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from agentguard.config.files import read_text
from agentguard.core.errors import UsageError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_WEIGHTS = ("model.onnx", "model_quantized.onnx", "*.onnx")
"""The files that may hold the model, best first."""
_LONGEST_WINDOW = 512
_UNNAMED = "label_0"


class _ModelConfig(BaseModel):
    """The keys of a Transformers config.json that say how to read the model's output."""

    id2label: dict[int, str] = {}
    problem_type: str | None = None
    max_position_embeddings: int = _LONGEST_WINDOW


class OnnxClassifier:
    """Gives the highest chance of the labels over windows that cover the whole text."""

    def __init__(self, model: str, labels: Sequence[str], folder: Path) -> None:
        try:
            import onnxruntime
            from tokenizers import Tokenizer
        except ImportError:
            raise UsageError(
                'A classifier needs an extra. In a clone of AgentGuard, run: pip install ".[onnx]"'
            ) from None
        weights = _weights(model, folder)
        self._config = _read_config(_beside(weights, "config.json"))
        vocabulary = _beside(weights, "tokenizer.json")
        # Both libraries raise classes of their own, which share no base but Exception.
        try:
            tokenizer = Tokenizer.from_file(str(vocabulary))
            tokenizer.truncation = tokenizer.padding = None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(weights, providers=["CPUExecutionProvider"])
            logits = self._logits(next(self._windows("Hello there.")))
        except Exception as error:
            raise UsageError(f"The classifier {model} cannot be loaded: {error}") from None
        names = [name for _, name in sorted(self._config.id2label.items())]
        if logits.ndim != 1:
            raise UsageError(f"The model {model} is no text classifier: it gives no single row of scores.")
        # One logit for two labels is the log-odds of the second.
        self._is_log_odds = len(logits) == 1 and len(names) == 2
        if names and len(names) != len(logits) and not self._is_log_odds:
            raise UsageError(
                f"The classifier {model} gives {len(logits)} scores, but the id2label of its config.json "
                f"has {len(names)} labels."
            )
        self._chosen = _places(model, labels, names or [f"LABEL_{place}" for place in range(len(logits))])

    def __call__(self, text: str) -> float:
        return max((self._chance(self._logits(window)) for window in self._windows(text)), default=0.0)

    def _windows(self, text: str) -> Iterator[list[int]]:
        """Yield overlapping runs of tokens. Each keeps the first and the last, which are the model's own marks."""
        # JSON can carry half of a surrogate pair, which the tokenizer refuses.
        ids = list(self._tokenizer.encode(text.encode(errors="replace").decode()).ids)
        longest = min(self._config.max_position_embeddings, _LONGEST_WINDOW)
        if len(ids) <= longest:
            yield from [ids] if ids else []
            return
        first, *inner, last = ids
        width, overlap = longest - 2, longest // 8
        for start in range(0, len(inner) - overlap, width - overlap):
            yield [first, *inner[start : start + width], last]

    def _logits(self, window: list[int]) -> "NDArray[np.float64]":
        import numpy as np

        known = {
            "input_ids": window,
            "attention_mask": [1] * len(window),
            "token_type_ids": [0] * len(window),
            "position_ids": list(range(len(window))),
        }
        inputs = {
            each.name: np.array([known[each.name]], np.int32 if each.type == "tensor(int32)" else np.int64)
            for each in self._session.get_inputs()
            if each.name in known
        }
        outputs = [each.name for each in self._session.get_outputs()]
        (batch,) = self._session.run(["logits" if "logits" in outputs else outputs[0]], inputs)
        return np.atleast_1d(np.asarray(batch[0], np.float64))

    def _chance(self, logits: "NDArray[np.float64]") -> float:
        """Follow Transformers' text-classification pipeline, so that a model card's thresholds hold here."""
        import numpy as np

        if self._is_log_odds:
            logits = np.array([0, logits[0]])
        elif self._config.problem_type == "regression":
            return float(logits[self._chosen].clip(0, 1).max())
        elif self._config.problem_type == "multi_label_classification" or len(logits) == 1:
            return float(np.exp(-np.logaddexp(0, -logits[self._chosen].max())))
        # The labels exclude one another, so their chances add up.
        weights = np.exp(logits - logits.max())
        return float(weights[self._chosen].sum() / weights.sum())


def _places(model: str, wanted: Sequence[str], names: Sequence[str]) -> list[int]:
    """Return where the wanted labels are in the model's output. A lone score with no name is the attack's."""
    places = {name.lower(): place for place, name in enumerate(names)}
    if list(places) == [_UNNAMED]:
        return [0]
    for label in wanted:
        if label.lower() not in places:
            raise UsageError(
                f'The classifier {model} has no label "{label}". It has: {", ".join(names)}. '
                "Set the rule's label to the one, or the list, that means an attack."
            )
    return sorted({places[label.lower()] for label in wanted})


def _read_config(path: Path) -> _ModelConfig:
    try:
        return _ModelConfig.model_validate_json(read_text(path))
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{key}: " for key in first["loc"][:1])
        raise UsageError(f"{path}: {where}{first['msg']}.") from None


def _weights(model: str, folder: Path) -> Path:
    """Return the ONNX file of `model`, which names that file, its folder, or a repository on the hub."""
    local = folder / model
    if local.is_file():
        return local
    for pattern in _WEIGHTS:
        home = local if local.is_dir() else _download(model, pattern)
        found = sorted(home.glob(pattern)) or sorted(home.glob(f"onnx/{pattern}"))
        if found:
            return found[0]
    raise UsageError(
        f"The classifier {model} has no .onnx file, at its top or under onnx/. Export it to ONNX."
    )


def _download(name: str, weights: str) -> Path:
    """Fetch only the files that are needed: a repository often holds the model at several precisions."""
    from huggingface_hub import snapshot_download

    wanted = [weights, f"{weights}_data", "tokenizer.json", "config.json"]
    try:
        return Path(snapshot_download(name, allow_patterns=[*wanted, *(f"onnx/{each}" for each in wanted)]))
    except Exception as error:
        raise UsageError(
            f"The classifier {name} is no folder here, and cannot be fetched from Hugging Face: "
            f"{type(error).__name__}. A folder's path is relative to the policy."
        ) from None


def _beside(weights: Path, name: str) -> Path:
    """Return the file of that name in the model's folder, which is the one above if the weights are under onnx/."""
    folders = [weights.parent, weights.parent.parent] if weights.parent.name == "onnx" else [weights.parent]
    for folder in folders:
        if (folder / name).exists():
            return folder / name
    raise UsageError(f"{folders[-1]}: a classifier needs {name} beside its .onnx file.")
