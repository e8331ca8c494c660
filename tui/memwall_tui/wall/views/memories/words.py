"""The words of the Memories view."""

from memwall_tui.wall.phrase import Phrase

ABOUT = Phrase(
    "Every note, with its heat. Looking warms nothing; opening a search hit is a use. "
    "An action applies to the marked notes, or else to the one under the cursor.",
    "全部笔记及其热度。浏览不会加热；打开搜索结果才算一次使用。操作作用于已标记的笔记，没有标记时作用于光标所在的笔记。",
    "Mọi ghi chú cùng độ nóng. Chỉ xem thì không làm nóng; mở một kết quả tìm kiếm mới tính là một lần dùng. "
    "Thao tác áp dụng cho các ghi chú đã đánh dấu, hoặc cho ghi chú tại con trỏ.",
)
TITLE = Phrase("Memories", "记忆", "Ký ức")
COUNT = Phrase("{shown:,} of {total:,}", "{shown:,} / {total:,}", "{shown:,} / {total:,}")
MARKED = Phrase("{n:,} marked", "已标记 {n:,}", "đã chọn {n:,}")
SEARCH_HINT = Phrase("search by words or meaning", "按关键词或语义搜索", "tìm theo từ hoặc theo nghĩa")
SEARCHING = Phrase("searching…", "搜索中…", "đang tìm…")
MODES = {
    "hybrid": Phrase("words and meaning", "关键词与语义", "từ và nghĩa"),
    "keyword": Phrase("keywords only", "仅关键词", "chỉ từ khóa"),
}
NO_NOTES = Phrase(
    "No notes yet. Press n to write one.", "还没有笔记。按 n 写一条。", "Chưa có ghi chú. Nhấn n để viết."
)
NO_MATCH = Phrase(
    "Nothing matches. Esc clears the search, then the filters.",
    "没有匹配项。按 Esc 依次清除搜索和筛选。",
    "Không có gì khớp. Esc xóa ô tìm, rồi đến bộ lọc.",
)

HEAT = Phrase("heat", "热度", "độ nóng")
NAME = Phrase("title", "标题", "tiêu đề")
KIND = Phrase("kind", "类型", "loại")
IDLE = Phrase("idle", "闲置", "nghỉ")
SLEEPS = Phrase("sleeps", "休眠", "ngủ sau")
TOKENS = Phrase("tokens", "词元", "token")
USED = Phrase("days used", "使用天数", "số ngày dùng")
CHANGED = Phrase("last written", "最近写入", "viết gần nhất")
NEXT_TO_SLEEP = Phrase("next to sleep", "最先休眠", "sắp ngủ")
PATH = Phrase("path", "路径", "đường dẫn")
LAYER = Phrase("layer", "层", "lớp")
STATE = Phrase("state", "状态", "trạng thái")
PROJECT = Phrase("project", "项目", "dự án")
NEVER = Phrase("never", "永不", "không")

SORT = Phrase("sort", "排序", "xếp")
REVERSE = Phrase("reverse the order", "反转顺序", "đảo thứ tự")
FILTER = Phrase("filter", "筛选", "lọc")
MARK = Phrase("mark", "标记", "chọn")
MARK_ALL = Phrase("mark all, or none", "全选或全不选", "chọn hết, hoặc bỏ hết")
PIN = Phrase("pin", "置顶", "ghim")
ARCHIVE = Phrase("archive", "归档", "lưu trữ")
UNPIN = Phrase("unpin", "取消置顶", "bỏ ghim")
UNARCHIVE = Phrase("unarchive", "取消归档", "bỏ lưu trữ")
IMPORTANCE = Phrase("importance", "重要性", "mức quan trọng")
FOLDER_KIND = Phrase("folder's kind", "文件夹类型", "loại thư mục")
NEW = Phrase("new", "新建", "mới")
COPY_PATH = Phrase("copy the path", "复制路径", "chép đường dẫn")
OBSIDIAN = Phrase("open in Obsidian", "在 Obsidian 中打开", "mở trong Obsidian")
FOLLOW = Phrase("links", "链接", "liên kết")
TO_RESULTS = Phrase("to the results", "转到结果", "tới kết quả")
SAVE = Phrase("save", "保存", "lưu")
IN_EDITOR = Phrase("in your editor", "用编辑器", "mở trình soạn")

ABOUT_FILTER = Phrase(
    "filter by state, layer, kind or project", "按状态、层、类型或项目筛选", "lọc theo trạng thái, lớp, loại, dự án"
)
ABOUT_MARK = Phrase("mark, to act on many at once", "标记，以便批量操作", "chọn để thao tác nhiều cái")
ABOUT_NEW = Phrase("write a new memory", "写一条新记忆", "viết ký ức mới")
ABOUT_FOLLOW = Phrase("follow a link or a backlink", "跟随链接或反向链接", "đi theo liên kết")
ABOUT_KIND = Phrase("change the kind", "更改类型", "đổi loại")
ABOUT_FOLDER_KIND = Phrase("give a whole folder a kind", "为整个文件夹指定类型", "gán loại cho cả thư mục")
ABOUT_IMPORTANCE = Phrase("change the importance", "更改重要性", "đổi mức quan trọng")
ABOUT_PIN = Phrase("pin, so that it never sleeps", "置顶，使其永不休眠", "ghim để không bao giờ ngủ")

SORT_BY = Phrase("Sort by", "排序方式", "Xếp theo")
SHOW_ONLY = Phrase("Show only", "只显示", "Chỉ hiện")
KIND_OF = Phrase("Kind of {what}", "{what} 的类型", "Loại của {what}")
IMPORTANCE_OF = Phrase("Importance of {what}", "{what} 的重要性", "Mức quan trọng của {what}")
WHICH_FOLDER = Phrase("Give a kind to which folder?", "为哪个文件夹指定类型？", "Gán loại cho thư mục nào?")
KIND_HINT = Phrase("{layer} · half-life {days}", "{layer} · 半衰期 {days}", "{layer} · bán rã {days}")
HALF_LIFE_TIMES = Phrase("half-life ×{factor:.1f}", "半衰期 ×{factor:.1f}", "bán rã ×{factor:.1f}")
DID = {
    "pin": Phrase("Pinned {what}.", "已置顶 {what}。", "Đã ghim {what}."),
    "unpin": Phrase("Unpinned {what}.", "已取消置顶 {what}。", "Đã bỏ ghim {what}."),
    "archive": Phrase("Archived {what}.", "已归档 {what}。", "Đã lưu trữ {what}."),
    "unarchive": Phrase("Unarchived {what}.", "已取消归档 {what}。", "Đã bỏ lưu trữ {what}."),
}
NOW_KIND = Phrase("{what}: the kind is now {kind}.", "{what} 的类型已设为{kind}。", "{what}: nay thuộc loại {kind}.")
NOW_IMPORTANCE = Phrase(
    "{what}: importance is now {level}.", "{what} 的重要性已设为 {level}。", "{what}: mức quan trọng {level}."
)
WHOLE_VAULT = Phrase("the whole vault", "整个记忆库", "cả kho")
NO_CHANGE = Phrase("Nothing needed changing.", "无需更改。", "Không có gì cần đổi.")
CAN_UNDO = Phrase(" Press {key} to undo.", "按 {key} 撤销。", " Nhấn {key} để hoàn tác.")
ADDRESS_COPIED = Phrase(
    "There is no desktop here, so the note's obsidian:// address was copied.",
    "这里没有桌面环境，已复制这条笔记的 obsidian:// 地址。",
    "Ở đây không có màn hình nền, nên địa chỉ obsidian:// của ghi chú đã được chép.",
)

NEW_KIND = Phrase("What kind of memory?", "哪种记忆？", "Ký ức loại nào?")
NEW_TITLE = Phrase("New {kind}", "新建{kind}", "{kind} mới")
NEW_HINT = Phrase("The first line becomes the title.", "第一行将作为标题。", "Dòng đầu sẽ là tiêu đề.")
DISCARD = Phrase("Throw this text away?", "丢弃这段文字？", "Bỏ đoạn này đi?")
SAVED = Phrase("Saved {path}.", "已保存 {path}。", "Đã lưu {path}.")
KNOWN = Phrase(
    "Already known, and now warmer: {path}", "已有相同记忆，已为其加热：{path}", "Đã có sẵn, nay nóng hơn: {path}"
)
HAS_SECRET = Phrase(
    "Not saved: line {line} holds a secret. Take it out and save again.",
    "未保存：第 {line} 行含有密钥。请删除后再保存。",
    "Chưa lưu: dòng {line} chứa bí mật. Hãy xóa nó rồi lưu lại.",
)
CLASHES = {
    "update": Phrase("This adds to “{title}”", "这是对「{title}」的补充", "Điều này bổ sung cho “{title}”"),
    "conflict": Phrase("This contradicts “{title}”", "这与「{title}」矛盾", "Điều này mâu thuẫn với “{title}”"),
}
ADD_TO_IT = Phrase("add it to that note", "追加到那条笔记", "thêm vào ghi chú đó")
SUPERSEDE = Phrase(
    "supersede that note, which is archived", "取代那条笔记（旧笔记归档）", "thay thế ghi chú đó (sẽ được lưu trữ)"
)
KEEP_BOTH = Phrase("keep both", "两条都保留", "giữ cả hai")

PINNED = Phrase("pinned", "已置顶", "đã ghim")
PRIVATE = Phrase("private", "私密", "riêng tư")
SECRET = Phrase("holds a secret", "含有密钥", "chứa bí mật")
TOKEN_COUNT = Phrase("{n:,} token|{n:,} tokens", "{n:,} 词元", "{n:,} token")
SLEEPS_IN = Phrase("sleeps in {span}, on {date}", "{span}后休眠（{date}）", "ngủ sau {span}, ngày {date}")
NEVER_SLEEPS = Phrase("cools, but never sleeps", "会冷却，但永不休眠", "nguội đi nhưng không bao giờ ngủ")
ASLEEP = Phrase(
    "asleep until it is found or woken", "休眠中，被搜到或唤醒即醒", "ngủ đến khi được tìm thấy hoặc đánh thức"
)
IN_COLD_STORE = Phrase(
    "in the cold store, whatever its heat", "在冷库中，与热度无关", "nằm trong kho lạnh, dù nóng hay nguội"
)
WHY = Phrase(
    "Idle for {idle} of a {half_life} half-life: ",
    "已闲置 {idle}，半衰期 {half_life}：",
    "Đã nghỉ {idle}, bán rã {half_life}: ",
)
WHY_TIER = Phrase("{days} for the {tier} tier", "{tier}级 {days}", "bậc {tier} {days}")
WHY_IMPORTANCE = Phrase(
    "{factor:.1f} for importance {level}", "{factor:.1f}（重要性 {level}）", "{factor:.1f} do mức quan trọng {level}"
)
WHY_USES = Phrase(
    "{factor:.1f} for {n} day of use|{factor:.1f} for {n} days of use",
    "{factor:.1f}（用过 {n} 天）",
    "{factor:.1f} do đã dùng {n} ngày",
)
LINKS = Phrase("Links", "链接", "Liên kết")
BACKLINKS = Phrase("Backlinks", "反向链接", "Liên kết ngược")
HISTORY = Phrase("History", "历史", "Lịch sử")
NO_LINKS = Phrase(
    "This note has no links or backlinks.", "这条笔记没有链接或反向链接。", "Ghi chú này không có liên kết nào."
)
NO_SUCH_NOTE = Phrase("no such note", "笔记不存在", "không có ghi chú này")
CUT_SHORT = Phrase(
    "… and {n:,} more lines, which your editor will show.",
    "…还有 {n:,} 行，请在编辑器中查看。",
    "… còn {n:,} dòng nữa, hãy xem trong trình soạn.",
)
