"""Sentences about nothing in particular. Their mean is what a model says of any text in a language.

A large vault supplies its own background; these stand in for it in a small one, and for a query in a language
that the vault lacks.
"""

ANCHORS = {
    "other": (
        "The ferry leaves the harbour at noon unless the wind picks up.",
        "Who wrote the novel, and in which year was it printed?",
        "Add the flour slowly and stir until the sauce thickens.",
        "The council voted to raise the budget for schools by four percent.",
        "How do cells turn sugar into energy?",
        "She scored twice in the second half and the team went home happy.",
        "The function returns an empty list when the file is missing.",
        "We agreed to meet again next week and go through the plan.",
        "What is the best way to learn the violin?",
        "Prices fell sharply after the bank changed its forecast.",
        "An old stone bridge crosses the river below the castle.",
        "I prefer quiet mornings, strong tea and a long walk.",
    ),
    "cjk": (
        "除非风力加大，渡轮中午离港。",
        "这部小说是谁写的，哪一年出版？",
        "慢慢加入面粉，搅拌到酱汁变稠。",
        "市议会投票决定把学校预算提高百分之四。",
        "细胞怎样把糖转化为能量？",
        "她下半场进了两个球，全队高高兴兴地回家了。",
        "文件不存在时，这个函数返回空列表。",
        "我们约好下周再见面，把计划过一遍。",
        "学小提琴最好的方法是什么？",
        "银行调整预测之后，价格大幅下跌。",
        "城堡下面有一座古老的石桥横跨河流。",
        "我喜欢安静的早晨、浓茶和长时间的散步。",
    ),
    "vi": (
        "Phà rời bến lúc trưa, trừ khi gió mạnh lên.",
        "Ai viết cuốn tiểu thuyết này, và nó được in năm nào?",
        "Cho bột vào từ từ và khuấy đến khi nước sốt sánh lại.",
        "Hội đồng biểu quyết tăng ngân sách trường học thêm bốn phần trăm.",
        "Tế bào biến đường thành năng lượng như thế nào?",
        "Cô ấy ghi hai bàn trong hiệp hai và cả đội vui vẻ ra về.",
        "Hàm trả về danh sách rỗng khi không có tệp.",
        "Chúng tôi hẹn tuần sau gặp lại để xem qua kế hoạch.",
        "Cách tốt nhất để học vĩ cầm là gì?",
        "Giá giảm mạnh sau khi ngân hàng thay đổi dự báo.",
        "Một cây cầu đá cổ bắc qua sông phía dưới lâu đài.",
        "Tôi thích buổi sáng yên tĩnh, trà đặc và đi bộ thật lâu.",
    ),
}
