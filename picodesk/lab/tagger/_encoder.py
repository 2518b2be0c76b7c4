"""A Hugging Face transformer, which needs the optional `transformers` extra."""

from typing import Any

from picodesk.domain import UserError


def load_encoder(name: str) -> tuple[Any, Any]:
    """The tokenizer, and the network in float32."""
    try:
        from transformers import AutoModel, AutoTokenizer
    except ImportError as error:
        raise UserError(
            "This command needs transformers. In PicoDesk's folder, run: pip install '.[transformers]'"
        ) from error
    try:
        network = AutoModel.from_pretrained(name, use_safetensors=True)
        return AutoTokenizer.from_pretrained(name), network.float().eval()
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise UserError(
            f"Could not load the encoder {name}: {reason} Check the network, or give --encoder a folder."
        ) from error
