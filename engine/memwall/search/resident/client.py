"""The way to a vault's index: through its resident where there can be one, else in this process.

It is on the path of every search and hook, so it imports next to nothing (`socket` alone would add a tenth).
"""

from __future__ import annotations

import _socket
import _thread
import json
import os
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from memwall.embedding.names import download_route, entailment_name, model_name, reranker_name
from memwall.search.resident.address import VERSION, lock_path, log_path, socket_path, turned_off
from memwall.search.results import LONGEST_QUERY, Answer, Hit, Neighbour, Progress, Query
from memwall.system import errors
from memwall.vault.root import Vault

if TYPE_CHECKING:
    from memwall.catalog.filters import Filter
    from memwall.search.resident.requests import RequestHandler

PATIENCE = 600.0  # seconds for a resident that shows signs of life, but no progress
SILENCE = 15.0  # seconds without a sign of life, after which a resident is replaced
_FIRST_WORD, _EVERY = 4.0, 15.0  # seconds before the user is told that the work goes on, and between reminders
_STILL_BUSY = "Still at work; opening the index takes a while, and so does reading many new notes."
_ATTEMPTS = 3
_HANDOVER = 5.0  # seconds for a resident that holds the lock to bind its socket or to finish leaving

Message = dict[str, Any]


class Reminder(str):
    """A notice that the work goes on, which is stale as soon as the work ends."""


class NoResident(errors.MemwallError):
    """There can be no resident: it is turned off, or a sandbox forbids it."""


class _Frozen(errors.MemwallError):
    """The resident shows no sign of life."""


class Client:
    """Any thread may use it. `notify` hears what a request is waiting for, and `patience` bounds the wait.

    With `in_process` off, it raises NoResident rather than load LanceDB and the model into this process.
    """

    def __init__(
        self,
        vault: Vault,
        notify: Callable[[str], None] | None = None,
        patience: float = PATIENCE,
        in_process: bool = True,
    ) -> None:
        self._vault = vault
        self._notify = notify or (lambda notice: None)
        self._patience = patience
        self._in_process = in_process
        self._alone = turned_off()
        self._obstacle = "MEMWALL_RESIDENT turns it off"
        self._handler: RequestHandler | None = None
        self._opening = _thread.allocate_lock()

    def within(self, patience: float, in_process: bool = True) -> Client:
        """A client of the same vault that waits only so long, and says nothing meanwhile."""
        return Client(self._vault, patience=patience, in_process=in_process)

    def search(self, query: Query, use: str | None = None) -> Answer:
        """`use` is how a strong hit is recorded, "search" or "hook"; None is a peek."""
        query.check()
        return _answer(*self._ask("search", query=query, use=use, deep_model=query.deep and reranker_name()))

    def peek_at_each(self, first: Query, *others: Query) -> list[Answer]:
        """Sooner than one by one, where only the first needs the model."""
        return [_answer(*found) for found in self._ask("peek", queries=[first, *others])]

    def neighbours(
        self,
        text: str,
        limit: int = 5,
        keyword: bool = False,
        wait: bool = True,
        exclude: Iterable[str] = (),
        only: Filter | None = None,
    ) -> list[Neighbour]:
        """The nearest passage of each of the nearest notes, whatever their state. Not a use."""
        query = Query(text[:LONGEST_QUERY], limit, keyword, wait=wait, filter=only)
        return [Neighbour._make(found) for found in self._ask("neighbours", query=query, exclude=list(exclude))]

    def contradictions(self, pairs: Iterable[tuple[str, str]]) -> list[float]:
        """For each premise and claim, how likely the entailment model holds a contradiction. It may be downloaded."""
        return list(self._ask("contradictions", pairs=list(pairs), deep_model=entailment_name()))

    def index(self, rebuild: bool = False, on_progress: Callable[[Progress], None] | None = None) -> Progress:
        """Returns when all is embedded, or embedding is paused, or `problem` says why it cannot be done."""
        return Progress._make(self._ask("index", on_progress, rebuild=rebuild))

    def embed(self, paths: Iterable[str]) -> Progress:
        """Embed these notes now, ahead of the rest, if the model needs no download or conversion."""
        return Progress._make(self._ask("embed", paths=list(paths)))

    def refresh(self) -> Progress:
        """Keywords now; a resident then embeds in the background."""
        return Progress._make(self._ask("refresh"))

    def pause(self, paused: bool) -> Progress:
        return Progress._make(self._ask("pause", paused=paused))

    def warm(self) -> None:
        """Have a resident refresh itself and load the model, without waiting for it."""
        if connection := self._connect(start=True):
            try:
                connection.sendall(_line(self._request("refresh")))
            except OSError:
                pass  # it is leaving, and the next request will start another
            finally:
                connection.close()

    def progress(self) -> Progress | None:
        """None if nothing is running. It starts nothing, and keeps no resident from leaving."""
        request = self._request("progress")
        if self._handler:
            return Progress._make(self._handler.answer(request, lambda message: None))
        connection = self._connect(start=False)
        reply = connection and self._exchange(connection, request, lambda message: None)
        return Progress._make(reply["result"]) if reply and reply.get("result") else None

    def start(self) -> Progress:
        """Have a resident running, and nothing more: it reads no note and loads no model."""
        return Progress._make(self._ask("start"))

    def stop(self) -> bool:
        """Whether there was a resident. It has gone when this returns."""
        if connection := self._dial():
            try:
                connection.settimeout(min(self._patience, _HANDOVER))
                self._exchange(connection, {"do": "stop"}, lambda message: None)
            except _Frozen as error:
                self._kill(error)
        elif self._has_gone(within=1.0):
            return False
        else:
            cure = (
                f"Run `memwall stop` outside any sandbox, or end the process whose id is in {lock_path(self._vault)}."
            )
            self._kill(errors.MemwallError("The resident cannot be reached from here", cure))
        self._has_gone(within=_HANDOVER)
        return True

    def _has_gone(self, within: float) -> bool:
        from memwall.search.resident.launch import is_running

        deadline = time.monotonic() + within
        while (running := is_running(self._vault)) and time.monotonic() < deadline:
            time.sleep(0.005)
        return not running

    def _kill(self, otherwise: errors.MemwallError) -> None:
        from memwall.search.resident.launch import kill

        if not kill(self._vault):
            raise otherwise

    def _ask(self, action: str, on_progress: Callable[[Progress], None] | None = None, **arguments: object) -> Any:
        begun = False

        def hear(message: Message) -> None:
            if "notice" in message:
                self._notify(message["notice"])
                return
            nonlocal begun
            begun = True
            if on_progress:
                on_progress(Progress._make(message["progress"]))

        request = self._request(action) | arguments
        for _ in range(_ATTEMPTS):  # a resident that dies or makes way is replaced
            if (connection := self._connect(start=True)) is None:
                break
            try:
                reply = self._exchange(connection, request, hear)
            except _Frozen as error:
                self._kill(error)
                self._notify(f"{error.cause}, so another takes its place.")
                continue
            if reply:
                if "error" in reply:
                    kind, cause, cure = reply["error"]
                    raise getattr(errors, kind, errors.MemwallError)(cause, cure)
                return reply["result"]
            if begun and not os.path.exists(socket_path(self._vault)):  # a killed one leaves its socket behind
                raise errors.MemwallError("Indexing was stopped", "Run `memwall index` to go on from there.")
        cause = f"No resident can be started here ({self._obstacle})"
        if not self._in_process:
            raise NoResident(cause, f"See {log_path(self._vault)}. {errors.SANDBOX_CURE}")
        if not self._alone:
            self._notify(f"{cause}, so this takes longer. {errors.SANDBOX_CURE}")
        from memwall.system.waiting import meanwhile, waiting_for

        def remind() -> None:
            if not begun and not waiting_for():  # either speaks for itself
                self._notify(Reminder(_STILL_BUSY))

        with meanwhile(remind, 2 * _FIRST_WORD, _EVERY):
            return self._own_handler().answer(request, hear)

    def _request(self, action: str) -> Message:
        view, model = (self._vault.as_at, self._vault.actor, self._vault.read_only), model_name(self._vault)
        return {"version": VERSION, "do": action, "view": view, "model": model, "route": download_route()}

    def _own_handler(self) -> RequestHandler:
        with self._opening:
            if self._handler is None:
                from memwall.search.resident.requests import RequestHandler

                self._alone, self._handler = True, RequestHandler(self._vault.root, resident=False)
            return self._handler

    def _connect(self, start: bool) -> _socket.socket | None:
        if self._alone:
            return None
        deadline = time.monotonic() + min(_HANDOVER, self._patience)
        try:
            while (connection := self._dial(quietly=False)) is None and start and time.monotonic() < deadline:
                from memwall.search.resident.launch import launch

                if not launch(self._vault):
                    time.sleep(0.01)
        except OSError as error:  # a sandbox, or a home that cannot be written
            self._obstacle = error.strerror or str(error)
            return None
        self._obstacle = (
            "it ends as soon as it starts" if connection else f"another process holds {lock_path(self._vault)}"
        )
        return connection

    def _dial(self, quietly: bool = True) -> _socket.socket | None:
        connection = None
        try:
            connection = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM)
            connection.settimeout(min(self._patience, SILENCE))
            connection.connect(socket_path(self._vault))
        except OSError as error:
            if connection:
                connection.close()
            if quietly or isinstance(error, FileNotFoundError | ConnectionRefusedError):
                return None
            raise
        return connection

    def _exchange(
        self, connection: _socket.socket, request: Message, hear: Callable[[Message], None]
    ) -> Message | None:
        """The last reply; None if the resident went away first."""
        silence, heard = connection.gettimeout(), time.monotonic()
        remind_at = heard + _FIRST_WORD
        try:
            for message in _replies(connection, request):
                if "result" in message or "error" in message:
                    return message
                now = time.monotonic()
                if "alive" not in message:
                    heard, remind_at = now, now + _FIRST_WORD
                    hear(message)
                elif now - heard > self._patience:
                    raise self._gave_up()
                elif now > remind_at:
                    remind_at = now + _EVERY
                    hear({"notice": Reminder(message["alive"] or _STILL_BUSY)})
        except TimeoutError as error:
            if self._patience < SILENCE and request["do"] != "stop":  # too soon to call it frozen
                raise self._gave_up() from error
            cure = f"Run `memwall stop`, or end the process whose id is in {lock_path(self._vault)}."
            raise _Frozen(f"The resident has shown no sign of life for {silence:g} s", cure) from error
        finally:
            connection.close()
        return None

    def _gave_up(self) -> errors.MemwallError:
        cure = "Try again; `memwall stop` ends it, and the next search starts another."
        return errors.MemwallError(f"The resident has not answered for {self._patience:g} s", cure)


def _answer(mode: str, found: list[Any], notices: list[str]) -> Answer:
    hits = [Hit._make(hit) for hit in found]
    return Answer(mode, [hit._replace(marks=tuple((a, b) for a, b in hit.marks)) for hit in hits], tuple(notices))


def _line(request: Message) -> bytes:
    return json.dumps(request).encode() + b"\n"


def _replies(connection: _socket.socket, request: Message) -> Iterator[Message]:
    unread = b""
    try:
        connection.sendall(_line(request))
        while data := connection.recv(1 << 16):
            *lines, unread = (unread + data).split(b"\n")
            yield from map(json.loads, lines)
    except ConnectionError:
        return
