"""The words of view 1."""

from memwall_tui.wall.phrase import Phrase

ABOUT = Phrase(
    "The whole memory at a glance. The top line says what needs you, and the key that deals with it. "
    "A gauge counts the tokens of its layer's awake notes: amber from 70%, red from 85%.",
    "一眼看全部记忆。最上一行说明哪里需要处理，以及对应的按键。仪表统计每层醒着的词元：70% 起黄，85% 起红。",
    "Toàn bộ ký ức trong một cái nhìn. Dòng trên cùng cho biết việc cần làm và phím để xử lý. "
    "Mỗi thước đo đếm token của các ghi chú đang thức trong lớp: vàng từ 70%, đỏ từ 85%.",
)
MORE = Phrase("{n} more", "还有 {n} 项", "còn {n}")
AWAKE = Phrase(
    "{awake:,} of {n:,} note is awake.|{awake:,} of {n:,} notes are awake.",
    "{n:,} 条笔记中有 {awake:,} 条醒着。",
    "{awake:,} trên {n:,} ghi chú đang thức.",
)

LAYERS = Phrase("Layers", "记忆分层", "Các lớp")
NO_BUDGET = Phrase("{tokens} tokens, no budget", "{tokens} 词元，不设上限", "{tokens} token, không giới hạn")
OVERFLOW = Phrase("{n:,} overflow", "{n:,} 条溢出", "{n:,} bị tràn")
LEFT_OUT = Phrase("{n:,} file left out|{n:,} files left out", "{n:,} 个文件未收录", "bỏ qua {n:,} tệp")
BRIEF_SIZE = Phrase("{tokens:,} of {stored:,} tokens", "{tokens:,} / {stored:,} 词元", "{tokens:,} / {stored:,} token")
SAVED = Phrase("{share:.0%} saved", "节省 {share:.0%}", "tiết kiệm {share:.0%}")
NO_LAYERS = Phrase(
    "No note has a layer yet, so there is nothing to gauge. Press {view}, then {folder}, to give a folder a kind.",
    "还没有笔记归入任何一层，所以仪表是空的。按 {view} 再按 {folder}，为文件夹指定类型。",
    "Chưa ghi chú nào thuộc lớp nào nên chưa có gì để đo. Nhấn {view} rồi {folder} để gán loại cho một thư mục.",
)
ADD_FOLDER = Phrase(
    "{view}, then {folder}, puts a folder in a layer",
    "按 {view} 再按 {folder}，可把文件夹归入某一层",
    "{view} rồi {folder}: đưa một thư mục vào lớp",
)
LAYERS_ASLEEP = Phrase(
    "Every note that has a layer is asleep, until a search finds it. Press {view}, then {folder}, to add a folder.",
    "已分层的笔记都在休眠，被搜到就会醒来。按 {view} 再按 {folder}，可为更多文件夹指定类型。",
    "Mọi ghi chú có lớp đều đang ngủ, cho đến khi được tìm thấy. Nhấn {view} rồi {folder} để thêm thư mục.",
)

HEAT = Phrase("Heat", "热度", "Độ nóng")
WOKEN = Phrase("{n:,} woke again in 90 days", "90 天内 {n:,} 条被再次唤醒", "{n:,} thức lại trong 90 ngày")

NEXT_TO_SLEEP = Phrase("Next to sleep", "即将休眠", "Sắp ngủ")
ASLEEP_BY_THEN = Phrase("Asleep by then", "届时已休眠", "Đã ngủ vào lúc đó")
NOTHING_TO_SLEEP = Phrase("No note is on its way to sleep.", "没有即将休眠的笔记。", "Không ghi chú nào sắp ngủ.")
THIS_WEEK = Phrase("{n:,} within a week", "一周内 {n:,} 条", "{n:,} trong một tuần")

ACTIVITY = Phrase("Activity", "动态", "Hoạt động")
NO_ACTIVITY = Phrase(
    "Searches, edits and closeouts will show here.",
    "搜索、编辑和收尾会显示在这里。",
    "Các lần tìm, sửa và chốt sẽ hiện ở đây.",
)

WORKERS = Phrase("Workers", "后台任务", "Tác vụ nền")
EMBED = Phrase("embed", "向量化", "nhúng")
STARTING = Phrase("starting…", "启动中…", "đang khởi động…")
PREPARING = {
    "reading": Phrase("reading notes…", "读取笔记…", "đang đọc ghi chú…"),
    "downloading": Phrase("fetching the model…", "下载模型…", "đang tải mô hình…"),
    "converting": Phrase("preparing the model…", "准备模型…", "chuẩn bị mô hình…"),
    "loading": Phrase("loading the model…", "加载模型…", "đang nạp mô hình…"),
}
RUNNING = Phrase("running…", "进行中…", "đang chạy…")
FAILED = Phrase("failed", "失败", "thất bại")
PAUSED = Phrase("paused", "已暂停", "tạm dừng")
KEYWORDS_ONLY = Phrase("keywords only", "仅关键词", "chỉ từ khóa")
PASSAGES = Phrase("{n:,} passage|{n:,} passages", "{n:,} 段", "{n:,} đoạn")
NO_GIT = Phrase("no git", "没有 git", "chưa có git")
WAITING = Phrase("{n:,} to commit", "{n:,} 条待提交", "{n:,} chờ commit")
BLOCKED = Phrase("blocked", "受阻", "bị chặn")
NOTHING_WAITS = Phrase("all committed", "均已提交", "đã commit hết")
CLEAR = Phrase("nothing found", "没有发现", "không có gì")
NONE_YET = Phrase("none yet", "暂无", "chưa có")

EMPTY_TITLE = Phrase("This vault has no notes yet.", "这个记忆库还没有笔记。", "Kho này chưa có ghi chú nào.")
EMPTY_LIVE = Phrase(
    "Any Markdown file saved in {folder} shows here at once.",
    "保存到 {folder} 的 Markdown 文件会立刻显示在这里。",
    "Mọi tệp Markdown lưu vào {folder} sẽ hiện ngay ở đây.",
)
FIRST_STEPS = {
    "{view} {new}": Phrase("write the first memory", "写下第一条记忆", "viết ký ức đầu tiên"),
    "memwall init": Phrase("add folders, templates and git", "添加文件夹、模板和 git", "thêm thư mục, mẫu và git"),
    "memwall connect claude": Phrase("let an agent use it", "让智能体使用它", "cho agent sử dụng"),
    "memwall import claude": Phrase("bring in what it already knows", "导入它已有的记忆", "nhập những gì nó đã biết"),
    "memwall demo": Phrase("see a wall in full use", "看看用起来的样子", "xem một bức tường đầy đủ"),
}
