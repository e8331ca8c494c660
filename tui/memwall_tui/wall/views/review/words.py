"""The words of the review view. A finding's sentence is filled in from its facts."""

from memwall_tui.wall.phrase import Phrase

ABOUT = Phrase(
    "What the audit found, most urgent first, with the evidence and what each answer will do. A dismissed finding "
    "comes back if its evidence changes, and every answer can be undone.",
    "审查发现的问题，按紧急程度排列，并附证据和每种答复的后果。忽略的问题在证据变化后会再次出现；每个答复都可撤销。",
    "Những gì lần rà soát tìm thấy, gấp nhất trước, kèm bằng chứng và hệ quả của mỗi câu trả lời. Mục đã bỏ qua sẽ "
    "trở lại nếu bằng chứng thay đổi; câu trả lời nào cũng hoàn tác được.",
)
QUEUE = Phrase("Queue", "队列", "Hàng chờ")
ANSWERS = Phrase("Answers", "答复", "Trả lời")
PLACE = Phrase("{at:,} of {n:,}", "第 {at:,} 项，共 {n:,} 项", "{at:,} / {n:,}")
ANSWERED = Phrase("{n:,} answered", "已答复 {n:,} 项", "đã trả lời {n:,}")
AUDITING = Phrase("Auditing…", "正在审查…", "Đang rà soát…")
CLEAR = Phrase("Nothing needs your attention.", "没有需要处理的问题。", "Không có gì cần bạn xử lý.")
CLEAR_WHY = Phrase(
    "Contradictions, secrets, overdue reviews and what agents propose will appear here.",
    "矛盾、密钥、逾期未复核的笔记和智能体的提议都会出现在这里。",
    "Mâu thuẫn, bí mật, ghi chú quá hạn và đề xuất của agent sẽ hiện ở đây.",
)
SEVERITIES = {
    "high": Phrase("high", "高", "cao"),
    "medium": Phrase("medium", "中", "vừa"),
    "low": Phrase("low", "低", "thấp"),
}

ACCEPT = Phrase("accept", "接受", "chấp nhận")
OTHER_FIX = Phrase("other fix", "另一种处理", "cách khác")
ACCEPT_ABOUT = Phrase("carry out the finding's fix", "执行建议的处理", "làm theo cách xử lý được gợi ý")
OTHER_FIX_ABOUT = Phrase("carry out its second fix instead", "改用第二种处理", "dùng cách xử lý thứ hai")
SNOOZE = Phrase("snooze", "推迟", "hoãn")
DISMISS = Phrase("dismiss", "忽略", "bỏ qua")
WHOLE_KIND = Phrase("all of this kind", "同类全部", "cả loại này")
ALL = Phrase("all", "全部", "tất cả")
FOLD = Phrase("roll up", "收起", "thu lại")

SNOOZES = Phrase("hide it for {span}", "隐藏 {span}", "ẩn trong {span}")
DISMISSES = Phrase("hide it until its evidence changes", "隐藏，直到证据变化", "ẩn đến khi bằng chứng thay đổi")
EDITS = Phrase("open it in your editor", "在编辑器中打开", "mở trong trình soạn thảo")
PROMOTES = Phrase("draft a rule in the promote view", "到提炼视图起草规则", "soạn quy tắc ở màn đúc kết")
UNFOLDS = Phrase("list them one by one", "逐条列出", "liệt kê từng mục")
FOR_ALL = Phrase("answer all {n:,} of this kind at once", "一次答复同类的 {n:,} 项", "trả lời cả {n:,} mục cùng loại")
ALL_TITLE = Phrase("{kind}: all {n:,}", "{kind}：全部 {n:,} 项", "{kind}: cả {n:,} mục")
DONE = {
    "accept": Phrase("Accepted {what}.", "已接受{what}。", "Đã chấp nhận {what}."),
    "snooze": Phrase("Snoozed {what}.", "已推迟{what}。", "Đã hoãn {what}."),
    "dismiss": Phrase("Dismissed {what}.", "已忽略{what}。", "Đã bỏ qua {what}."),
}
UNDO_HINT = Phrase("{key} takes it back.", "按 {key} 撤销。", "Nhấn {key} để hoàn tác.")
FINDINGS = Phrase("{n:,} finding|{n:,} findings", " {n:,} 项", "{n:,} mục")

KINDS = {
    "secret": Phrase("secret", "密钥", "bí mật"),
    "sync_conflict": Phrase("sync conflict", "同步冲突", "xung đột"),
    "proposal": Phrase("proposal", "提议", "đề xuất"),
    "layer_full": Phrase("layer full", "层将满", "lớp sắp đầy"),
    "contradiction": Phrase("contradiction", "矛盾", "mâu thuẫn"),
    "promotable": Phrase("to promote", "可提炼", "nên đúc kết"),
    "duplicate": Phrase("duplicate", "重复", "trùng lặp"),
    "frontmatter": Phrase("frontmatter", "元数据有误", "frontmatter"),
    "unreadable": Phrase("unreadable", "无法读取", "không đọc được"),
    "cooling_core": Phrase("cooling core", "核心冷却", "cốt lõi nguội"),
    "open_loop": Phrase("open loop", "未闭环", "việc dở"),
    "review_due": Phrase("review due", "待复核", "quá hạn xem"),
    "unpushed": Phrase("unpushed", "未推送", "chưa đẩy"),
    "fits_rule": Phrase("fits a rule", "可并入规则", "hợp quy tắc"),
    "skill_candidate": Phrase("skill", "技能候选", "kỹ năng"),
    "oversized": Phrase("oversized", "过大", "quá lớn"),
    "broken_link": Phrase("broken link", "断链", "liên kết hỏng"),
    "bad_value": Phrase("odd field", "字段有误", "trường sai"),
}
SENTENCES = {
    "secret": Phrase(
        "This note holds a secret. Until that is gone it is masked, kept from agents and not committed.",
        "这条笔记含有密钥。在删除之前，它会被遮蔽、不提供给智能体，也不会提交。",
        "Ghi chú này chứa bí mật. Chừng nào còn, nó bị che, không đưa cho agent và không được commit.",
    ),
    "sync_conflict": Phrase(
        "A sync or a merge left two versions. Move over what matters, then remove the rest.",
        "同步或合并留下了两个版本。请把需要的内容合在一起，再删除其余部分。",
        "Lần đồng bộ hoặc gộp để lại hai phiên bản. Hãy giữ phần cần thiết rồi xóa phần còn lại.",
    ),
    "layer_full": Phrase(
        "{fill:.0%} full: {tokens:,} of {capacity:,} tokens. Past 100%, the layer's coldest notes leave the brief.",
        "这一层已用 {fill:.0%}：{tokens:,} / {capacity:,} 词元。超过 100% 后，最冷的笔记将不再进入简报。",
        "Lớp này đã đầy {fill:.0%}: {tokens:,} / {capacity:,} token. Quá 100%, ghi chú nguội nhất sẽ rời bản tóm.",
    ),
    "contradiction": Phrase(
        "These two seem to contradict each other, and an agent may be given either.",
        "这两条笔记似乎相互矛盾，智能体可能拿到其中任何一条。",
        "Hai ghi chú này có vẻ mâu thuẫn, và agent có thể nhận bất kỳ cái nào.",
    ),
    "promotable": Phrase(
        "These {cases} cases share a subject. One rule in their place would free {tokens:,} tokens.",
        "这 {cases} 个案例主题相同，提炼成一条规则可腾出 {tokens:,} 词元。",
        "{cases} tình huống này cùng chủ đề. Thay bằng một quy tắc sẽ giải phóng {tokens:,} token.",
    ),
    "duplicate": Phrase(
        "These two say the same, or nearly: {overlap:.0%} of their words are shared.",
        "这两条笔记几乎相同：{overlap:.0%} 的用词一致。",
        "Hai ghi chú này gần như giống nhau: chung {overlap:.0%} số từ.",
    ),
    "frontmatter": Phrase(
        "The frontmatter cannot be read whole, so memwall will not edit this note.",
        "元数据无法完整解析，因此 memwall 不会修改这条笔记。",
        "Không đọc trọn được frontmatter, nên memwall sẽ không sửa ghi chú này.",
    ),
    "unreadable": Phrase(
        "This file, or part of it, cannot be read, so search cannot find what it says.",
        "这个文件或其中一部分无法读取，搜索不到其中的内容。",
        "Không đọc được tệp này hoặc một phần của nó, nên không tìm được nội dung.",
    ),
    "cooling_core": Phrase(
        "This core memory has not been used for {days:,} days, and its heat is down to {heat:.2f}.",
        "这条核心记忆已 {days:,} 天未用，热度降至 {heat:.2f}。",
        "Ký ức cốt lõi này đã {days:,} ngày không dùng, độ nóng còn {heat:.2f}.",
    ),
    "open_loop": Phrase(
        "{n:,} item has been open for {days:,} days or more.|{n:,} items have been open for {days:,} days or more.",
        "有 {n:,} 项事务至少 {days:,} 天未闭环。",
        "{n:,} việc còn dở đã ít nhất {days:,} ngày.",
    ),
    "review_due": Phrase(
        "Last checked {days:,} days ago, and due for review after {after:,}. Is it still true?",
        "上次确认是 {days:,} 天前，复核周期为 {after:,} 天。它还成立吗？",
        "Lần kiểm cuối cách đây {days:,} ngày, hạn xem lại là {after:,} ngày. Nó còn đúng không?",
    ),
    "unpushed": Phrase(
        "Commits from up to {days:,} days ago are on this machine only. memwall never pushes: run git push.",
        "最早 {days:,} 天前的提交仍只在本机。memwall 从不推送，请运行 git push。",
        "Các commit từ {days:,} ngày trước mới chỉ có trên máy này. memwall không tự đẩy: hãy chạy git push.",
    ),
    "fits_rule": Phrase(
        "Later cases are on this rule's subject.",
        "后来的案例与这条规则主题相同。",
        "Các tình huống mới cùng chủ đề với quy tắc này.",
    ),
    "skill_candidate": Phrase(
        "Used on {days:,} days. As the skill {name}, agents would load it by themselves.",
        "已有 {days:,} 天用到。导出为技能 {name} 后，智能体可自行加载。",
        "Đã dùng trong {days:,} ngày. Thành kỹ năng {name}, agent sẽ tự nạp nó.",
    ),
    "oversized": Phrase(
        "This note takes {tokens:,} tokens, and can only fade as a whole.",
        "这条笔记占 {tokens:,} 词元，而且只能整体淡忘。",
        "Ghi chú này chiếm {tokens:,} token và chỉ phai được cả khối.",
    ),
    "broken_link": Phrase("These links lead nowhere.", "这些链接没有目标。", "Các liên kết này không dẫn đến đâu."),
    "bad_value": Phrase(
        "A field makes no sense, so its default is used.",
        "有字段无法理解，已改用默认值。",
        "Có trường không hiểu được, nên giá trị mặc định được dùng.",
    ),
}
PROPOSALS = {
    "create": Phrase(
        "{agent} proposes a new note ({kind}).",
        "{agent} 提议新建笔记（{kind}）。",
        "{agent} đề xuất ghi chú mới ({kind}).",
    ),
    "update": Phrase(
        "{agent} proposes adding to this note ({kind}).",
        "{agent} 提议补充这条笔记（{kind}）。",
        "{agent} đề xuất bổ sung ghi chú này ({kind}).",
    ),
    "supersede": Phrase(
        "{agent} proposes a new note ({kind}) in place of this one, which would be archived.",
        "{agent} 提议用新笔记（{kind}）取代这条，旧的将归档。",
        "{agent} đề xuất ghi chú mới ({kind}) thay cho cái này; cái cũ sẽ được lưu trữ.",
    ),
    "promote": Phrase(
        "{agent} proposes a rule in place of these cases, which would be archived.",
        "{agent} 提议用一条规则取代这些案例，案例将归档。",
        "{agent} đề xuất một quy tắc thay cho các tình huống này; chúng sẽ được lưu trữ.",
    ),
}
FLOOD = Phrase(
    "{n:,} findings of this kind, rolled up.", "同类问题共 {n:,} 项，已合并显示。", "{n:,} mục cùng loại, đã gộp lại."
)
STALE_SKILL = Phrase(
    "It has changed since it was exported as the skill {name}.",
    "导出为技能 {name} 之后，它又有改动。",
    "Nó đã thay đổi kể từ khi được xuất thành kỹ năng {name}.",
)
FALSE_ALARM = Phrase(
    "If it is no secret, add this to allow_secrets in .memwall/config.toml:",
    "如果它不是密钥，请把下面的值加入 .memwall/config.toml 的 allow_secrets：",
    "Nếu không phải bí mật, hãy thêm giá trị sau vào allow_secrets trong .memwall/config.toml:",
)
TOKENS = Phrase("{count} tokens", "{count} 词元", "{count} token")
COMMITS = Phrase("{n:,} commit|{n:,} commits", "{n:,} 个提交", "{n:,} commit")
PROPOSED = Phrase("Proposed", "提议内容", "Nội dung đề xuất")
THE_NOTE = Phrase("The note", "笔记内容", "Nội dung")
LARGEST = Phrase("Largest notes, in tokens", "最大的笔记（词元）", "Ghi chú lớn nhất, theo token")
WRITTEN = Phrase("written {ago}", "{ago}写入", "viết {ago}")

FIX_NAMES = {
    "verify": Phrase("verify", "确认", "xác nhận"),
    "archive": Phrase("archive", "归档", "lưu trữ"),
    "wake": Phrase("wake", "唤醒", "đánh thức"),
    "merge": Phrase("merge", "合并", "gộp"),
    "supersede": Phrase("keep newer", "保留新的", "giữ cái mới"),
    "keep-older": Phrase("keep older", "保留旧的", "giữ cái cũ"),
    "split": Phrase("split", "拆分", "tách"),
    "relink": Phrase("relink", "重新链接", "nối lại"),
    "join": Phrase("add to rule", "并入规则", "thêm vào quy tắc"),
    "export": Phrase("export", "导出", "xuất"),
    "apply": Phrase("accept", "接受", "chấp nhận"),
}
EFFECTS = {
    "verify": Phrase("mark it as checked today", "标记为今天已确认", "đánh dấu đã kiểm hôm nay"),
    "archive": Phrase("send it to the cold store", "移入冷库，仍可搜索", "đưa vào kho lạnh"),
    "wake": Phrase("make it hot again", "让它重新活跃", "làm nó nóng lại"),
    "merge": Phrase(
        "keep the first, add what only the second says, archive the second",
        "保留第一条，补上第二条独有的内容，再归档第二条",
        "giữ cái đầu, thêm phần chỉ cái sau có, rồi lưu trữ cái sau",
    ),
    "supersede": Phrase("archive “{first}”", "归档“{first}”", "lưu trữ “{first}”"),
    "keep-older": Phrase("archive “{second}”", "归档“{second}”", "lưu trữ “{second}”"),
    "split": Phrase(
        "move each section to a note of its own", "把每一节移到单独的笔记", "chuyển mỗi mục thành ghi chú riêng"
    ),
    "relink": Phrase("point the links at the notes shown", "把链接指向所示笔记", "trỏ liên kết tới các ghi chú đã nêu"),
    "join": Phrase(
        "add their lessons, archive the cases", "补入教训并归档案例", "thêm bài học, lưu trữ các tình huống"
    ),
    "export": Phrase("write its SKILL.md into the vault", "在记忆库中写入 SKILL.md", "ghi SKILL.md vào kho"),
    "apply": Phrase("write it as proposed", "按提议写入", "ghi đúng như đề xuất"),
}
