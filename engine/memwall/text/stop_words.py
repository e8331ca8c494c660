"""Words that never name a subject. They are dropped, and a phrase does not run across one."""

_ENGLISH = """
a about above across actual actually after again against ago all allow allowed allows almost alone along already also
although always am among an and another any anymore anyone anything anyway anywhere are aren around as ask asked at
avoid away back bad be became because become becomes been before behind being below beside best better between big bit
both but by came can cannot certain come comes coming could couldn did didn different do does doesn doing don done
down due during each earlier easier easily easy eg either else enough entire especially etc even ever every everyone
everything everywhere exactly example examples except far few fewer finally find fine first five following follows for
found four from further gave generally get gets getting give given gives go goes going gone good got great had happen
happened happens has hasn have haven having he her here hers him his how however i ie if in inside instead into is isn
it its itself just keep keeping keeps kept kind knew know known knows last later least leave leaves left less let lets
like likely little ll long longer look looked looking looks lot lots made make makes making many may maybe me mean
means meant met might more most much must my myself need needed needs neither never new next nice no nobody none nor
not note nothing notice now of off often oh ok okay old on once one ones only onto or other others otherwise our ours
out outside over own particular per perhaps please plus pretty probably put puts quite ran rather re really recently
right said same saw say says see seem seemed seems seen several shall she should shouldn silently simple simply since
six so some someone something sometimes somewhere soon specific stay stayed stays still such sure take taken takes
taking tell ten than that the their them themselves then there these they thing things think this those though three
through thus till to today together told too took toward towards tried tries try trying turns twice two under unless
until up upon us use used useful uses using usually various ve versus very via vs want wanted wants was wasn way ways
we well went were weren what whatever when whenever where whereas whether which while who whole whom whose why will
with within without won work worked works would wouldn wrong yes yesterday yet you your yours yourself
"""

# Function words that the segmenter's parts of speech let through.
_CHINESE = """
是 有 要 会 能 让 用 做 说 去 来 到 看 想 给 被 把 叫 成 得 出 上 下 中 好 多 少 大 小 新 人 事 时 后
前 请 像 没 无 需 先 再 带 走 可以 可能 能够 应该 需要 必须 不能 不会 不要 不是 不用 就是 还是 只是 只有 只能
没有 还有 而是 使用 进行 通过 成为 作为 认为 觉得 知道 发现 出现 导致 开始 包括 提供 具有 得到 看到 感觉 喜欢 希望
时候 东西 事情 情况 方面 部分 方式 问题 内容 相关 一般 一定 一样 不同 重要 主要 简单 容易 直接 基本 完全 其实 所有
比如 例如 如下 有点 有些 起来 出来 下来 今天 昨天 明天 现在 目前 以后 之后 之前
"""

_VIETNAMESE = """
à ạ ai bằng bị bởi các cái cần cả càng chỉ chiếc cho chưa chứ có còn của cùng cũng cứ do dù dùng dưới đã đang đâu đây
đấy để đến đều đi đó được đừng gì hai hay hãy hết hơn hoặc họ khi không kia là lại làm lên luôn lúc mà mình mỗi mọi một
mới muốn này nào nên nếu nhé nhiều như nhưng những nó nữa ở phải qua quá ra rằng rất rồi sau sẽ ta tại theo thì thế tôi
tới trên trong trước từ từng và vào vẫn vậy về vì với vừa xong
"""

STOP_WORDS = frozenset(f"{_ENGLISH} {_CHINESE} {_VIETNAMESE}".split())

# Fine inside a phrase ("config file"), but by themselves they could be about anything.
_VAGUE = """
access add answer call case cause change check code command create current day default define detail end error fail
file fix flag help hit hour idea issue item lesson line list local minute month multiple name number open option part
place point problem read result return run second set show single start step symptom time value week write year
提出 实现 支持 功能 方法 原因 结果 解决 选择 设置 提高 增加 产生 存在 过程 成功 失败 返回 检查 处理 现象 教训 做法 时间
"""
VAGUE_WORDS = _VAGUE.split()
