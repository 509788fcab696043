"""A transformers folder to a CTranslate2 one, which a robot runs without torch."""

from pathlib import Path

import ctranslate2
import transformers

from epf_reasoning.entailment.translation.t5 import ENCODING_KEY, SETTINGS_FILE
from epf_reasoning.model.errors import EpfError
from epf_reasoning.textfiles import read_json, write_json
from epf_trainer.layout import new_folder


def export(checkpoint: Path, target: Path) -> None:
    """Write the model with 8-bit weights, and its tokenizer, to a new folder."""
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise EpfError(f"{target}: this exists already; name a new folder")
    if not (checkpoint / SETTINGS_FILE).is_file() or (checkpoint / "model.bin").is_file():
        raise EpfError(f"{checkpoint}: this is neither a run nor a transformers folder")
    transformers.logging.disable_progress_bar()
    with new_folder(target) as draft:
        converter = ctranslate2.converters.TransformersConverter(str(checkpoint))
        converter.convert(str(draft), quantization="int8", force=True)
        tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint).backend_tokenizer
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.save(str(draft / "tokenizer.json"), pretty=False)
        trained, settings = (read_json(folder / SETTINGS_FILE) for folder in (checkpoint, draft))
        settings[ENCODING_KEY] = trained.get(ENCODING_KEY)
        write_json(draft / SETTINGS_FILE, settings, indent=2)
