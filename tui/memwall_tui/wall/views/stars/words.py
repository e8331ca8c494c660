"""The words of the star map."""

from memwall_tui.wall.phrase import Phrase

TITLE = Phrase("Star map", "星图", "Bản đồ sao")
ABOUT = Phrase(
    "Each star is a memory, as bright as it is warm. Related notes form constellations. Lines join close neighbours, "
    "links, and rules to their cases. A star flares when anyone recalls its note. Drag to pan, and scroll to zoom.",
    "每颗星是一条记忆，越热越亮。相关的笔记组成星座；连线表示近邻、链接，以及规则和它的案例。"
    "有人回想起某条笔记时，那颗星会闪耀。拖动可平移，滚轮可缩放。",
    "Mỗi ngôi sao là một ký ức, càng nóng càng sáng. Các ghi chú liên quan hợp thành chòm sao. Đường nối các ghi chú "
    "gần nhau, các liên kết, và quy tắc với tình huống của nó. Sao lóe lên khi có ai nhớ lại ghi chú ấy. Kéo để dịch "
    "chuyển, cuộn để phóng to.",
)
CHARTING = Phrase("Charting the stars…", "正在绘制星图…", "Đang vẽ bản đồ sao…")
NO_STARS = Phrase("Each note will be a star here.", "每条笔记都会是这里的一颗星。", "Mỗi ghi chú sẽ là một ngôi sao.")
NEXT_CONSTELLATION = Phrase("constellation", "星座", "chòm sao")
PREVIOUS_CONSTELLATION = Phrase("previous constellation", "上一个星座", "chòm sao trước")
PAN_LEFT = Phrase("pan left", "向左平移", "dịch sang trái")
PAN_RIGHT = Phrase("pan right", "向右平移", "dịch sang phải")
PAN_UP = Phrase("pan up", "向上平移", "dịch lên")
PAN_DOWN = Phrase("pan down", "向下平移", "dịch xuống")
AFRESH = Phrase("lay the map out afresh", "重新排布星图", "xếp lại bản đồ")
