"""The words of the forgetting curve."""

from memwall_tui.wall.phrase import Phrase

TITLE = Phrase("Forgetting curve", "遗忘曲线", "Đường quên")
ABOUT = Phrase(
    "Each point is a memory: the further right, the longer it has been idle, and the higher, the warmer. The lines "
    "show how an unused note of each tier fades; use and importance lift a note above its line. ◆ is a core memory.",
    "每个点是一条记忆：越靠右闲置越久，越靠上越热。曲线是各层级的笔记在无人使用时的衰减；常用或重要的笔记会高于曲线。"
    "◆ 是核心记忆。",
    "Mỗi điểm là một ký ức: càng sang phải càng lâu không dùng, càng cao càng nóng. Các đường cho thấy ghi chú của mỗi "
    "bậc phai đi ra sao; ghi chú hay dùng hoặc quan trọng nằm cao hơn đường của nó. ◆ là ký ức cốt lõi.",
)
TIER = Phrase("tier", "层级", "bậc")
HEAT = Phrase("heat", "热度", "độ nóng")
DAYS_IDLE = Phrase("days idle", "闲置天数", "ngày để yên")
DORMANT_BELOW = Phrase("dormant below {level:g}", "低于 {level:g} 休眠", "ngủ khi dưới {level:g}")
OLDER = Phrase("{n:,} older", "更早 {n:,} 条", "{n:,} cũ hơn")
