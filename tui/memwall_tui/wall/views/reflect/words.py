from memwall_tui.wall.phrase import Phrase

ABOUT = Phrase(
    "The themes of what was written and recalled, each with its share of attention and its trend against the period "
    "before. ◆ marks the focus that an identity note declares.",
    "写入和想起的内容分成了哪些主题，各占多少注意力，与上一周期相比如何。◆ 表示身份笔记里声明的重点。",
    "Các chủ đề của những gì đã viết và nhớ lại, với tỉ lệ chú ý và xu hướng so với kỳ trước. "
    "◆ là trọng tâm đã khai báo.",
)
LAST_DAYS = Phrase("Last {n} days", "最近 {n} 天", "{n} ngày qua")
THEMES = Phrase("Themes", "主题", "Chủ đề")
SHARE = Phrase("share", "占比", "tỉ lệ")
TREND = Phrase("trend", "趋势", "xu hướng")
BEFORE = Phrase("before", "之前", "trước")
LATELY = Phrase("lately", "最近", "gần đây")
NEW = Phrase("new", "新", "mới")
OTHER = Phrase("everything else", "其他", "phần còn lại")
REFLECTING = Phrase("Reflecting…", "正在回顾…", "Đang nhìn lại…")
NO_FOCUS = Phrase(
    "Put `focus: …` in an identity note to see how much of it went there.",
    "在身份笔记里写上 `focus: …`，就能看到其中有多少花在了重点上。",
    "Ghi `focus: …` trong một ghi chú danh tính để biết bao nhiêu phần dành cho nó.",
)
ACTIVITY = Phrase(
    "{written} written · {recalled} recalled", "写入 {written} · 想起 {recalled}", "viết {written} · nhớ lại {recalled}"
)
WRITTEN = Phrase("written", "写入", "viết")
RECALLED = Phrase("recalled {n}×", "想起 {n} 次", "nhớ {n}×")
FADED = Phrase("It has not come up in this period.", "这个周期里没有出现。", "Kỳ này không nhắc đến.")
TODAY = Phrase("today", "今天", "hôm nay")
ATTENTION = Phrase("Attention over time", "注意力的变化", "Sự chú ý theo thời gian")

NOTES = Phrase("notes", "笔记", "ghi chú")
PERIOD = Phrase("period", "周期", "kỳ")
SAVE = Phrase("save as a note", "存为笔记", "lưu thành ghi chú")
SAVED = Phrase("Saved as {path}.", "已存为 {path}。", "Đã lưu thành {path}.")
