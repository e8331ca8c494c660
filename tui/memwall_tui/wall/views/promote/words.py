from memwall_tui.wall.phrase import Phrase

ABOUT = Phrase(
    "Each group of cases can become one rule. Its cases go to the cold store, where search still finds them, "
    "and undo takes it all back.",
    "每组案例都可以提炼成一条规则。案例随后归档，仍然搜得到；撤销即可全部还原。",
    "Mỗi nhóm tình huống có thể đúc kết thành một quy tắc. "
    "Các tình huống được lưu trữ, vẫn tìm được, và hoàn tác được.",
)
GAUGE = Phrase("Procedural memory", "程序记忆", "Bộ nhớ quy trình")
NOW = Phrase("now", "现在", "hiện tại")
AFTER = Phrase("this rule", "这条之后", "quy tắc này")
AFTER_ALL = Phrase("all {n}", "全部 {n} 组", "cả {n} nhóm")
INTO_ONE = Phrase("{n} case → 1 rule|{n} cases → 1 rule", "{n} 个案例 → 1 条规则", "{n} tình huống → 1 quy tắc")
ALL_INTO = Phrase("{cases} cases → {n} rules", "{cases} 个案例 → {n} 条规则", "{cases} tình huống → {n} quy tắc")
GROUPS = Phrase("Groups", "分组", "Nhóm")
GROUPS_NOTE = Phrase("cases · tokens freed", "案例数 · 释放的 token", "số tình huống · token giảm")
CASES = Phrase("Cases", "案例", "Tình huống")
CHOSEN = Phrase("{n} of {total} in", "已选 {n}/{total}", "chọn {n}/{total}")
DRAFT = Phrase("Draft of the rule", "规则草稿", "Bản nháp quy tắc")
ADDITION = Phrase("To add to “{title}”", "补充到“{title}”", "Thêm vào “{title}”")
TOKENS = Phrase(
    "{n:,} tokens, {share:.0%} of its cases", "{n:,} token，为案例的 {share:.0%}", "{n:,} token, bằng {share:.0%}"
)
LEFT_OUT = Phrase("{n} left out", "略去 {n} 条", "bỏ qua {n}")
EDITED = Phrase("edited", "已修改", "đã sửa")
BY = Phrase("by {name}", "由 {name} 起草", "do {name} soạn")
ASKING = Phrase("asking {name}…", "正在请 {name} 起草…", "đang hỏi {name}…")
FELL_BACK = Phrase("{error} The draft stays as it was.", "{error} 草稿保持不变。", "{error} Bản nháp giữ nguyên.")
GROUPING = Phrase("Grouping the cases…", "正在为案例分组…", "Đang nhóm các tình huống…")
NOTHING = Phrase("Nothing is ready to promote.", "暂时没有可提炼的案例。", "Chưa có gì để đúc kết.")
NOTHING_WHY = Phrase(
    "When three or more awake cases share a subject, they appear here with a draft of their rule.",
    "当三个以上醒着的案例属于同一话题时，它们会连同规则草稿出现在这里。",
    "Khi từ ba tình huống còn thức trở lên chung một chủ đề, chúng sẽ hiện ở đây cùng bản nháp quy tắc.",
)

PROMOTE = Phrase("promote", "提炼", "đúc kết")
ABOUT_PROMOTE = Phrase(
    "write the rule and archive its cases", "写入规则并归档案例", "ghi quy tắc và lưu trữ tình huống"
)
ABOUT_IN_OR_OUT = Phrase("take this case in or out", "选入或去掉这个案例", "chọn hoặc bỏ tình huống này")
REVIEW_CASES = Phrase("cases", "案例", "tình huống")
IN_OR_OUT = Phrase("in/out", "选入/去掉", "chọn/bỏ")
ADD = Phrase("add a case", "添加案例", "thêm tình huống")
EDIT_OUTSIDE = Phrase("edit in $EDITOR", "用 $EDITOR 编辑", "sửa bằng $EDITOR")
REDRAFT = Phrase("draft again", "重新起草", "soạn lại")
ASK_DRAFTER = Phrase("ask the drafter", "请起草命令起草", "nhờ trình soạn")

FIND = Phrase("Search for a case to add", "搜索要添加的案例", "Tìm tình huống để thêm")
ADD_WHICH = Phrase("Add which case?", "添加哪个案例？", "Thêm tình huống nào?")
NONE_FOUND = Phrase("No other case matches.", "没有其他匹配的案例。", "Không có tình huống nào khác khớp.")
DISCARD = Phrase("Throw away your edits and draft again?", "放弃修改并重新起草？", "Bỏ phần đã sửa và soạn lại?")
NO_CASES = Phrase("Take at least one case in first.", "请先选入至少一个案例。", "Hãy chọn ít nhất một tình huống.")
NO_TEXT = Phrase("The rule has no text yet.", "规则还没有内容。", "Quy tắc chưa có nội dung.")
CONFIRM = Phrase(
    "Write “{title}” and send its case to the cold store?|Write “{title}” and send its {n} cases to the cold store?",
    "写入“{title}”，并将 {n} 个案例归档？",
    "Ghi “{title}” và lưu trữ {n} tình huống?",
)
CONFIRM_ADDITION = Phrase(
    "Add to “{title}” and send the case to the cold store?|Add to “{title}” and send {n} cases to the cold store?",
    "补充到“{title}”，并将 {n} 个案例归档？",
    "Thêm vào “{title}” và lưu trữ {n} tình huống?",
)
PROMOTED = Phrase(
    "{n} case went into “{title}”. {key} undoes it.|{n} cases went into “{title}”. {key} undoes it.",
    "{n} 个案例已提炼为“{title}”。按 {key} 撤销。",
    "{n} tình huống đã vào “{title}”. Nhấn {key} để hoàn tác.",
)
