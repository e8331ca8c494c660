"""What a front end with an event loop needs to run inside an agent's sandbox."""

from memwall.system.event_loops import make_loops_wakeable

__all__ = ["make_loops_wakeable"]
