"""The `[follow]` table of the user's own config: for each vault, the sources that it is kept level with."""

from memwall.vault.root import Vault
from memwall.vault.settings import save_setting, user_config


def followed(vault: Vault) -> dict[str, bool]:
    """Each source's path, and whether all its files are split into entries."""
    config = user_config()
    sources = config.value("follow", {}).get(str(vault.root), {})
    if not isinstance(sources, dict) or not all(isinstance(options, dict) for options in sources.values()):
        raise config.wrong(
            f'follow."{vault.root}"', sources, 'a table with lines such as `"~/notes" = {split = false}`'
        )
    return {source: options.get("split") is True for source, options in sources.items()}


def set_followed(vault: Vault, sources: dict[str, bool]) -> None:
    table = {source: {"split": split} for source, split in sources.items()}
    save_setting(user_config().file, ["follow", str(vault.root)], table)
