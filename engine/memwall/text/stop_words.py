"""Words that say little, in English, Chinese and Vietnamese: one base list, and what each use adds to it."""


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


# The base. These cannot change a fact, so no negation, number or direction belongs here.
FUNCTION_WORDS = listed("""
a an the am is are was were be been being do does did has have had will would shall it its this that these those
there which who whom whose what when where of in on at to for from by with as into onto and or but so then than also
just very some any i we you he she they me us him her them my our your his their 's please now
的 了 是 在 和 与 及 也 都 就 着 过 地 得 把 被 于 以 之 而 并 或 这 那 其 该 个 请 吗 呢 吧 啊 要 会 将
là và của thì mà các những này đó được bị đã đang sẽ ở cho với để vào cũng rất hãy nhé
""")

# They count for little in a query, even where a small vault makes them look rare. Vietnamese is also listed without
# its accents, where that spelling is no word of substance. `cho` is one: `chợ`, `chó` and `chờ` are typed so.
WEAK_IN_QUERIES = FUNCTION_WORDS - {"cho"} | listed("""
about all can could here how if no not out should too up why ok okay yes yeah thanks thank hi hello hey sure
continue ahead again good great
我 你 他 她 它 们 哪 谁 么 什 什么 怎 怎么 如何 多少 哪里 哪个 我们 好 好的 谢 谢谢 继续
không nào gì nhiêu như một cua la va nhung duoc khong nao gi nay nhieu nhu voi khi mot cac
""")

# They never name a subject, and a phrase does not run across one. The Chinese are those that the segmenter's parts of
# speech let through.
NO_SUBJECT = FUNCTION_WORDS | listed("""
about above across actual actually after again against ago all allow allowed allows almost alone along already
although always among another anymore anyone anything anyway anywhere aren around ask asked avoid away back bad
became because become becomes before behind below beside best better between big bit both came can cannot certain
come comes coming could couldn didn different doesn doing don done down due during each earlier easier easily easy
eg either else enough entire especially etc even ever every everyone everything everywhere exactly example examples
except far few fewer finally find fine first five following follows found four further gave generally get gets
getting give given gives go goes going gone good got great happen happened happens hasn haven having here hers how
however ie if inside instead isn itself keep keeping keeps kept kind knew know known knows last later least leave
leaves left less let lets like likely little ll long longer look looked looking looks lot lots made make makes
making many may maybe mean means meant met might more most much must myself need needed needs neither never new next
nice no nobody none nor not note nothing notice off often oh ok okay old once one ones only other others otherwise
ours out outside over own particular per perhaps plus pretty probably put puts quite ran rather re really recently
right said same saw say says see seem seemed seems seen several should shouldn silently simple simply since six
someone something sometimes somewhere soon specific stay stayed stays still such sure take taken takes taking tell
ten themselves thing things think though three through thus till today together told too took toward towards tried
tries try trying turns twice two under unless until up upon use used useful uses using usually various ve versus via
vs want wanted wants wasn way ways well went weren whatever whenever whereas whether while whole why within without
won work worked works wouldn wrong yes yesterday yet yours yourself
有 能 让 用 做 说 去 来 到 看 想 给 叫 成 出 上 下 中 好 多 少 大 小 新 人 事 时 后 前 像 没 无 需 先 再 带 走 可以
可能 能够 应该 需要 必须 不能 不会 不要 不是 不用 就是 还是 只是 只有 只能 没有 还有 而是 使用 进行 通过 成为 作为
认为 觉得 知道 发现 出现 导致 开始 包括 提供 具有 得到 看到 感觉 喜欢 希望 时候 东西 事情 情况 方面 部分 方式 问题
内容 相关 一般 一定 一样 不同 重要 主要 简单 容易 直接 基本 完全 其实 所有 比如 例如 如下 有点 有些 起来 出来 下来
今天 昨天 明天 现在 目前 以后 之后 之前
à ạ ai bằng bởi cái cần cả càng chỉ chiếc chưa chứ có còn cùng cứ dù dùng dưới đâu đây đấy đến đều đi đừng gì hai
hay hết hơn hoặc họ khi không kia lại làm lên luôn lúc mình mỗi mọi một mới muốn nào nên nếu nhiều như nhưng nó nữa
phải qua quá ra rằng rồi sau ta tại theo thế tôi tới trên trong trước từ từng vẫn vậy về vì vừa xong
""")

# Fine inside a phrase ("config file"), but by themselves they could be about anything.
VAGUE = listed("""
access add answer call case cause change check code command create current day default define detail end error fail
file fix flag help hit hour idea issue item lesson line list local minute month multiple name number open option
part place point problem read result return run second set show single start step symptom time value week write year
提出 实现 支持 功能 方法 原因 结果 解决 选择 设置 提高 增加 产生 存在 过程 成功 失败 返回 检查 处理 现象 教训 做法
时间
""")

# What kind of document a note is, which is not what it is about.
PAPERWORK = listed("""
note plan report guide summary overview status progress update feature reference tutorial task todo log daily weekly
记录 总结 报告 计划 进展 任务 指南 教程
""")

# What one says in passing. The Chinese are cut out of unbroken text, so none may be a common part of other words.
CHAT = listed("""
yeah yep nope thanks thank hi hello hey ah hmm um btw perfect lgtm sorry wait quick question remember recall remind
wonder help stuff
好的 谢谢 可以 一下 看看 帮我 对了 顺便 还记得 记得 这个 那个 这段 为什么 怎么 什么 多少 来着 的 了 吗 呢 吧 啊 请
我 你 它
cảm ơn giúp vâng ừ nhỉ nhớ tiện thể
""")

# What one says to steer an agent, whatever the work is.
STEERING = listed("""
ahead continue proceed stop undo redo revert retry fix run rerun check explain show add remove delete change update
edit write read review refactor rename clean finish start implement commit push pull merge test code file function
variable method line bug error issue problem log logs output fail broken faster slower shorter simpler step task
plan time ci pr draft raise branch rebase
继续 修复 修改 运行 测试 提交 推送 检查 解释 重试 再试 一次 代码 文件 函数 报错 错误 问题 失败 日志 停止 撤销 再 跑
改 把
tiếp tục sửa chạy thử kiểm tra giải thích lỗi mã tệp dừng xem
""")
