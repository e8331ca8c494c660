"""Words that say little of what a query is about, even where a small vault makes them look rare."""

from memwall.text.terms import terms

_ENGLISH = """
a about all also am an and any are as at be been but by can could did do does for from had has have he her here him his
how i if in into is it its just me my no not now of on or our out she should so some than that the their them then there
these they this those to too up us was we were what when where which who whom whose why will with would you your
ok okay yes yeah please thanks thank hi hello hey sure continue ahead again good great
"""
_CHINESE = """
的 了 是 在 和 吗 呢 吧 啊 我 你 他 她 它 们 这 那 哪 谁 么 什 什么 怎 怎么 如何 多少
哪里 哪个 我们 请 好 好的 谢 谢谢 继续
"""
# Folded, so only those are listed whose plain spelling is no word of substance.
_VIETNAMESE = "cua la va nhung duoc khong nao gi nay nhieu nhu voi khi mot cac"

FUNCTION_WORDS = frozenset(
    terms(f"{_ENGLISH} {_VIETNAMESE} của là và những được không nào gì này nhiêu như với một các")
)
FUNCTION_WORDS |= frozenset(_CHINESE.split())
