"""The words of the shell, and those that several views share."""

from memwall_tui.wall.phrase import Phrase

WALL = Phrase("wall", "总览", "tường")
MEMORIES = Phrase("memories", "记忆", "ký ức")
CURVE = Phrase("curve", "曲线", "đường quên")
STARS = Phrase("stars", "星图", "sao")
AUDIT = Phrase("audit", "审查", "rà soát")
PROMOTE = Phrase("promote", "提炼", "đúc kết")
REFLECT = Phrase("reflect", "回顾", "nhìn lại")

STATES = {
    "hot": Phrase("hot", "活跃", "nóng"),
    "cooling": Phrase("cooling", "冷却", "đang nguội"),
    "dormant": Phrase("dormant", "休眠", "ngủ"),
    "archived": Phrase("archived", "归档", "lưu trữ"),
}
LAYERS = {
    "identity": Phrase("identity", "身份", "danh tính"),
    "procedural": Phrase("procedural", "程序", "quy trình"),
    "episodic": Phrase("episodic", "情景", "sự kiện"),
    "library": Phrase("library", "资料库", "thư viện"),
}
TIERS = {
    "core": Phrase("core", "核心", "cốt lõi"),
    "experience": Phrase("experience", "经验", "kinh nghiệm"),
    "case": Phrase("case", "案例", "tình huống"),
    "daily": Phrase("daily", "日志", "nhật ký"),
}
KINDS = {
    "identity": LAYERS["identity"],
    "rule": Phrase("rule", "规则", "quy tắc"),
    "decision": Phrase("decision", "决策", "quyết định"),
    "workflow": Phrase("workflow", "工作流", "luồng việc"),
    "skill": Phrase("skill", "技能", "kỹ năng"),
    "case": TIERS["case"],
    "project": Phrase("project", "项目", "dự án"),
    "loop": Phrase("loop", "待办", "việc dở"),
    "daily": TIERS["daily"],
    "note": Phrase("note", "笔记", "ghi chú"),
}
NOTES = Phrase("{n:,} note|{n:,} notes", "{n:,} 条笔记", "{n:,} ghi chú")

OPEN = Phrase("open", "打开", "mở")
CLOSE = Phrase("close", "关闭", "đóng")
BACK = Phrase("back", "返回", "quay lại")
CHOOSE = Phrase("choose", "选择", "chọn")
DONE = Phrase("done", "完成", "xong")
YES = Phrase("yes", "是", "có")
NO = Phrase("no", "否", "không")
CONFIRM = Phrase("Confirm", "确认", "Xác nhận")
DOWN = Phrase("down", "下移", "xuống")
UP = Phrase("up", "上移", "lên")
PAGE_DOWN = Phrase("page down", "下一页", "trang sau")
PAGE_UP = Phrase("page up", "上一页", "trang trước")
TOP = Phrase("to the top", "到开头", "về đầu")
BOTTOM = Phrase("to the end", "到末尾", "về cuối")
NEXT_PANE = Phrase("next pane", "下一个窗格", "ô kế tiếp")
WAKE = Phrase("wake", "唤醒", "đánh thức")
EDIT = Phrase("edit", "编辑", "sửa")
COPY = Phrase("copy", "复制", "chép")
SEARCH = Phrase("search", "搜索", "tìm")
UNDO = Phrase("undo", "撤销", "hoàn tác")
CLOSEOUT = Phrase("closeout", "收尾", "chốt")
BRIEF = Phrase("brief", "简报", "bản tóm")
HEALTH = Phrase("health", "健康状况", "tình trạng")
PAST = Phrase("past", "过去", "quá khứ")
FUTURE = Phrase("future", "未来", "tương lai")
NOW = Phrase("now", "现在", "hiện tại")
PAUSE = Phrase("pause or resume embedding", "暂停或继续向量化", "dừng hoặc tiếp tục nhúng")
REINDEX = Phrase("refresh the index", "刷新索引", "làm mới chỉ mục")
ANIMATION = Phrase("animation on or off", "开关动画", "bật tắt hoạt ảnh")
THEME = Phrase("theme", "主题", "giao diện")
LANGUAGE = Phrase("language", "语言", "ngôn ngữ")
PALETTE = Phrase("all actions", "全部操作", "mọi thao tác")
HELP = Phrase("help", "帮助", "trợ giúp")
SUSPEND = Phrase("suspend to the shell", "挂起到 shell", "tạm ra shell")
QUIT = Phrase("quit", "退出", "thoát")

ABOUT_UNDO = Phrase("undo your last change", "撤销上一次修改", "hoàn tác thay đổi gần nhất")
ABOUT_CLOSEOUT = Phrase("closeout: check, index and commit", "收尾：检查、索引并提交", "chốt: kiểm tra và commit")
ABOUT_PAST = Phrase("travel into the past", "回到过去", "đi về quá khứ")
ABOUT_FUTURE = Phrase("travel into the future", "前往未来", "đi tới tương lai")
ABOUT_NOW = Phrase("return to now", "回到现在", "về hiện tại")
ABOUT_BRIEF = Phrase("brief: what an agent is told", "简报：智能体收到的内容", "bản tóm: điều agent được biết")
ABOUT_HEALTH = Phrase(
    "health: each light's cause and cure", "健康状况：原因与对策", "tình trạng: nguyên nhân, cách sửa"
)

TYPE_TO_FILTER = Phrase("type to filter", "输入以筛选", "gõ để lọc")
NOTHING_MATCHES = Phrase("Nothing matches.", "没有匹配项。", "Không có gì khớp.")
READING = Phrase("Reading the vault…", "正在读取记忆库…", "Đang đọc kho…")
HERE = Phrase("In this view", "本视图", "Trong màn này")
EVERYWHERE = Phrase("Everywhere", "全局", "Ở mọi nơi")
REMAP = Phrase(
    "To change a key, put its name from the right-hand column under [wall.keys] in {file}",
    "要改键，请把右栏的名称写在 {file} 的 [wall.keys] 下",
    "Muốn đổi phím, ghi tên ở cột phải vào mục [wall.keys] trong {file}",
)
BRIEF_TITLE = Phrase("The brief, as an agent receives it", "智能体收到的简报", "Bản tóm tắt mà agent nhận được")
BRIEF_FIGURES = Phrase(
    "{n:,} notes · {tokens:,} of {stored:,} tokens · {share:.0%} saved",
    "{n:,} 条笔记 · {tokens:,} / {stored:,} 词元 · 节省 {share:.0%}",
    "{n:,} ghi chú · {tokens:,} / {stored:,} token · tiết kiệm {share:.0%}",
)
READ_ONLY = Phrase("read-only", "只读", "chỉ đọc")
REFUSED_READ_ONLY = Phrase("This wall is read-only.", "当前为只读模式。", "Tường đang ở chế độ chỉ đọc.")
REFUSED_AWAY = Phrase(
    "Another time cannot be changed. Press {key} to return to now.",
    "其他时间点不可修改。按 {key} 回到现在。",
    "Không thể sửa ở thời điểm khác. Nhấn {key} để về hiện tại.",
)
WOKE = Phrase("Woke {what}.", "已唤醒 {what}。", "Đã đánh thức {what}.")
UNDID = Phrase("Undid: {what}.", "已撤销：{what}。", "Đã hoàn tác: {what}.")
COPIED = Phrase("Copied.", "已复制。", "Đã chép.")
FINISHING = Phrase("Finishing a change to the vault…", "正在完成对记忆库的修改…", "Đang hoàn tất thay đổi trong kho…")

IN_THE_FUTURE = Phrase(
    "In {span}, if nothing is used, {n:,} more note sleeps.|In {span}, if nothing is used, {n:,} more notes sleep.",
    "{span}后，若一直不用，将再有 {n:,} 条休眠。",
    "Sau {span}, nếu không dùng đến, thêm {n:,} ghi chú sẽ ngủ.",
)
IN_THE_PAST = Phrase(
    "{span} ago. {n:,} note awake then is asleep now.|{span} ago. {n:,} notes awake then are asleep now.",
    "{span}前：当时醒着的笔记中，{n:,} 条如今已休眠。",
    "{span} trước: {n:,} ghi chú khi ấy còn thức nay đã ngủ.",
)

DAYS = Phrase("{n:,} day|{n:,} days", "{n:,} 天", "{n:,} ngày")
_DAYS = Phrase("{n} d", "{n} 天", "{n} ng")
_YEARS = Phrase("{n:.1f} y", "{n:.1f} 年", "{n:.1f} năm")
_HOURS = Phrase("{n} h", "{n} 小时", "{n} giờ")
_MINUTES = Phrase("{n} min", "{n} 分钟", "{n} phút")
_AGO = Phrase("{span} ago", "{span}前", "{span} trước")
_JUST_NOW = Phrase("just now", "刚刚", "vừa xong")


def days(count: float) -> str:
    """A short span of days, for a column: `12 d`, `3.2 y`."""
    return _DAYS(n=round(count)) if count < 999.5 else _YEARS(n=count / 365.25)


def span(seconds: float) -> str:
    if seconds < 3600:
        return _MINUTES(n=max(1, int(seconds // 60)))
    return _HOURS(n=int(seconds // 3600)) if seconds < 86400 else days(seconds // 86400)


def ago(seconds: float) -> str:
    return _JUST_NOW() if seconds < 60 else _AGO(span=span(seconds))
