"""Each concern in words: its cause, and the key or command that clears it."""

from typing import TYPE_CHECKING, NamedTuple

from memwall.insight.health import Concern, Health
from memwall_tui.wall import words
from memwall_tui.wall.look.glyphs import LEVEL_MARKS
from memwall_tui.wall.look.lines import Line, width_of, wrap
from memwall_tui.wall.phrase import Phrase

if TYPE_CHECKING:
    from memwall_tui.wall.app import Wall


class Advice(NamedTuple):
    cause: Phrase
    binding: str = ""  # the id of the key that clears it
    verb: Phrase | None = None


LIGHTS = {
    "index": Phrase("index", "索引", "chỉ mục"),
    "git": Phrase("git", "git", "git"),
    "agents": Phrase("agents", "智能体", "agent"),
    "audit": words.AUDIT,
}
ALL_WELL = Phrase("All is well.", "一切正常。", "Mọi thứ đều ổn.")
CHECKING = Phrase("Checking…", "检查中…", "Đang kiểm tra…")
_REVIEW = ("view_5", Phrase("review", "审查", "xem xét"))
_ERROR = Phrase("{error}", "{error}", "{error}")

ADVICE = {
    "layer_promotable": Advice(
        Phrase(
            "{layer} memory is {fill:.0%} full: {n} group of cases is ready.|"
            "{layer} memory is {fill:.0%} full: {n} groups of cases are ready.",
            "{layer}记忆已用 {fill:.0%}：{n} 组案例可以提炼。",
            "Lớp {layer} đã đầy {fill:.0%}: {n} nhóm tình huống đã sẵn sàng.",
        ),
        "view_6",
        words.PROMOTE,
    ),
    "layer_full": Advice(
        Phrase("{layer} memory is {fill:.0%} full.", "{layer}记忆已用 {fill:.0%}。", "Lớp {layer} đã đầy {fill:.0%}."),
        "view_2",
        Phrase("archive or trim", "归档或精简", "lưu trữ hoặc rút gọn"),
    ),
    "index_failed": Advice(_ERROR, "reindex", Phrase("try again", "重试", "thử lại")),
    "keywords_only": Advice(
        Phrase(
            "Search is by keyword only, because the model is set to none.",
            "模型设为 none，只能按关键词搜索。",
            "Chỉ tìm theo từ khóa, vì mô hình được đặt là none.",
        )
    ),
    "no_resident": Advice(
        Phrase(
            "No resident process can run here, so the wall searches by keyword. `memwall index` embeds the notes.",
            "这里无法运行常驻进程，所以只按关键词搜索。运行 `memwall index` 可为笔记生成向量。",
            "Ở đây không chạy được tiến trình nền nên chỉ tìm theo từ khóa. `memwall index` sẽ nhúng các ghi chú.",
        )
    ),
    "embedding_paused": Advice(
        Phrase(
            "Embedding is paused with {n:,} passage to go.|Embedding is paused with {n:,} passages to go.",
            "向量化已暂停，还剩 {n:,} 段。",
            "Việc nhúng đang dừng, còn {n:,} đoạn.",
        ),
        "pause",
        Phrase("resume", "继续", "tiếp tục"),
    ),
    "no_git": Advice(
        Phrase(
            "The vault is not in git, so notes have no history. `memwall init` adds it.",
            "记忆库不在 git 中，笔记没有历史。运行 `memwall init` 即可添加。",
            "Kho chưa nằm trong git nên ghi chú không có lịch sử. Hãy chạy `memwall init`.",
        )
    ),
    "git_blocked": Advice(_ERROR, "closeout", words.CLOSEOUT),
    "closeout_failed": Advice(
        Phrase("The last closeout could not commit.", "上次收尾未能提交。", "Lần chốt trước không commit được."),
        "closeout",
        Phrase("try again, and see why", "重试并查看原因", "thử lại và xem lý do"),
    ),
    "uncommitted": Advice(
        Phrase(
            "{n:,} changed note is not committed.|{n:,} changed notes are not committed.",
            "{n:,} 条改动的笔记尚未提交。",
            "{n:,} ghi chú đã đổi chưa được commit.",
        ),
        "closeout",
        words.CLOSEOUT,
    ),
    "secret": Advice(
        Phrase("{n} note holds a secret.|{n} notes hold secrets.", "{n} 条笔记含有密钥。", "{n} ghi chú chứa bí mật."),
        *_REVIEW,
    ),
    "sync_conflict": Advice(
        Phrase("{n} sync conflict.|{n} sync conflicts.", "{n} 处同步冲突。", "{n} xung đột đồng bộ."), *_REVIEW
    ),
    "proposal": Advice(
        Phrase(
            "{n} agent's proposal waits.|{n} agents' proposals wait.",
            "{n} 项智能体提议待处理。",
            "{n} đề xuất của agent đang chờ.",
        ),
        *_REVIEW,
    ),
    "cooling_core": Advice(
        Phrase(
            "{n} core memory is cooling.|{n} core memories are cooling.",
            "{n} 条核心记忆正在冷却。",
            "{n} ký ức cốt lõi đang nguội.",
        ),
        *_REVIEW,
    ),
    "findings": Advice(
        Phrase(
            "{n} finding is open.|{n} findings are open.",
            "{n} 项发现待决定。",
            "{n} phát hiện cần quyết định.",
        ),
        *_REVIEW,
    ),
    "no_agent": Advice(
        Phrase(
            "No agent has used this memory yet. `memwall connect claude` (or codex, openclaw) wires one up.",
            "还没有智能体用过这份记忆。运行 `memwall connect claude`（或 codex、openclaw）即可接入。",
            "Chưa agent nào dùng bộ nhớ này. Hãy chạy `memwall connect claude` (hoặc codex, openclaw).",
        )
    ),
    "agents_silent": Advice(
        Phrase(
            "No agent has come since {agent}, {n} days ago: run `memwall doctor`.",
            "自 {n} 天前的 {agent} 之后再无智能体来过：请运行 `memwall doctor`。",
            "Không agent nào đến sau {agent}, {n} ngày trước: hãy chạy `memwall doctor`.",
        )
    ),
}


def level_mark(level: str) -> tuple[str, str]:
    return LEVEL_MARKS[level], "faint" if level == "off" else level


def worded(concern: Concern, wall: "Wall") -> tuple[Line, Line]:
    """Its cause, and the key that clears it if there is one."""
    advice, facts = ADVICE[concern.name], dict(concern.facts)
    if "layer" in facts:
        facts["layer"] = words.LAYERS[facts["layer"]]()
    cause = advice.cause(**facts)
    role = {"alert": "bold", "off": "muted"}.get(concern.level, "")
    line = [level_mark(concern.level), (f" {cause[:1].upper()}{cause[1:]}", role)]
    if advice.verb is None:
        return line, []
    return line, [(f" {wall.key_for(advice.binding)}", "accent bold"), (f" {advice.verb()}", "accent")]


def wrapped(cause: Line, cure: Line, width: int) -> list[Line]:
    """The key is never parted from what it does."""
    *lines, last = wrap(cause, width, indent=2)
    return [*lines, last + cure] if width_of(last + cure) <= width else [*lines, last, [(" ", ""), *cure]]


def reassurance(health: Health) -> Line:
    """For when there is no fault so far."""
    if health.complete:
        return [level_mark("ok"), (f" {ALL_WELL()}", "ok bold")]
    return [level_mark("off"), (f" {CHECKING()}", "muted")]


def all_concerns(health: Health, wall: "Wall", width: int) -> list[Line]:
    well = [reassurance(health)] if health.level == "ok" else []
    return [*well, *(line for concern in health.concerns for line in wrapped(*worded(concern, wall), width))]
