"""Which model a vault asks for, and by which route it is downloaded."""

import os

from memwall.vault.config import user_config
from memwall.vault.root import Vault

NO_MODEL = "none"
DEFAULT_RERANKER = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
DEFAULT_ENTAILMENT = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
_PROXIES = ("http_proxy", "https_proxy", "all_proxy", "no_proxy")
ROUTE_VARIABLES = (
    *_PROXIES,
    *map(str.upper, _PROXIES),
    *("HF_ENDPOINT", "HF_TOKEN", "HF_HUB_OFFLINE", "HF_HUB_DOWNLOAD_TIMEOUT", "SSL_CERT_FILE", "SSL_CERT_DIR"),
)


def download_route() -> dict[str, str]:
    """This process's proxies and mirror. Each request carries them, since the resident may be older than they are."""
    return {name: value for name in ROUTE_VARIABLES if (value := os.environ.get(name))}


def model_name(vault: Vault) -> str:
    """A hub name, an absolute folder or `none`. A relative folder is taken from where it was written."""
    name = os.path.expanduser(vault.config.model.strip())
    if name.lower() == NO_MODEL:
        return NO_MODEL
    return _absolute(name, "." if os.environ.get("MEMWALL_MODEL") else str(vault.root))


def reranker_name() -> str:
    name = os.environ.get("MEMWALL_RERANKER") or user_config().value("reranker", DEFAULT_RERANKER)
    return _absolute(os.path.expanduser(name), ".")


def entailment_name() -> str:
    name = os.environ.get("MEMWALL_ENTAILMENT") or user_config().value("entailment", DEFAULT_ENTAILMENT)
    return _absolute(os.path.expanduser(name), ".")


def _absolute(name: str, base: str) -> str:
    folder = os.path.join(base, name)
    return os.path.abspath(folder) if name.startswith((".", "/")) or os.path.isdir(folder) else name
