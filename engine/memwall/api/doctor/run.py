"""All the checks, in order. One that cannot be made is a failure, and the rest still run."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from memwall.api.doctor import derived, vault_checks
from memwall.api.doctor.check import FAILED, Check
from memwall.api.doctor.drafter import drafter
from memwall.api.memory import Memory
from memwall.catalog import Catalog
from memwall.system.errors import MemwallError, NoVault, UsageError, from_os_error

HostCheck = Callable[[Memory | None], Iterable[Check]]
_OF_THE_VAULT = {
    "vault": vault_checks.notes,
    "config": vault_checks.config,
    "git": vault_checks.git,
    "model": derived.model,
    "index": derived.index,
}


class Report(NamedTuple):
    ok: bool  # nothing failed; there may be warnings
    checks: list[Check]
    fixed: list[str]


def doctor(open_memory: Callable[[], Memory], hosts: Mapping[str, HostCheck], fix: bool = False) -> Report:
    """With `fix`, derived state is repaired first. Notes, config, git and hosts are never changed."""
    checks: list[Check] = []
    fixed: list[str] = []
    if memory := _opened(open_memory, checks):
        catalog = memory.catalog
        if fix:
            checks += _made("index", partial(_repaired, catalog, fixed))
        checks += [check for name, make in _OF_THE_VAULT.items() for check in _made(name, partial(make, catalog))]
        checks += _made("resident", partial(derived.resident, memory))
    checks += [check for name, make in hosts.items() for check in _made(name, partial(make, memory))]
    if memory is None or memory.by_person:
        checks += _made("drafter", drafter)
    checks += _made("log", partial(derived.log, memory is not None and memory.by_person))
    if memory:
        checks = [check._replace(message=memory.catalog.censor(check.message)) for check in checks]
    return Report(all(check.level != FAILED for check in checks), checks, fixed)


def _opened(open_memory: Callable[[], Memory], checks: list[Check]) -> Memory | None:
    name = "config"
    try:
        memory, name = open_memory(), "vault"
        memory.catalog.catch_up()
    except UsageError:
        raise
    except MemwallError as error:
        checks.append(Check("vault" if isinstance(error, NoVault) else name, FAILED, error.cause, error.cure))
        return None
    return memory


def _repaired(catalog: Catalog, fixed: list[str]) -> list[Check]:
    fixed.extend(derived.repair(catalog))
    return []


def _made(name: str, make: Callable[[], Iterable[Check]]) -> list[Check]:
    try:
        return list(make())
    except (MemwallError, OSError) as error:
        failure = error if isinstance(error, MemwallError) else from_os_error(error, f"check the {name}")
        return [Check(name, FAILED, failure.cause, failure.cure or "Mend that, then run `memwall doctor` again.")]
