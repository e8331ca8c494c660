"""What people say to a coding agent all day without needing any memory. These were written for memwall by a model.

How well such prompts match a vault by chance is the bar that a real prompt has to clear there.
"""

SMALL_TALK = tuple(
    """
why is this test failing now? it passed a minute ago
please add a test that covers the empty case as well
can we move that helper into its own file and update the imports
the build is red again, have a look at the output
hmm, I don't think that's right. what happens if it is called twice?
let's keep the old behaviour for now and open a ticket for the rest
write a short description for the pull request
go through the review comments and tell me which ones are valid
rebase on main and sort out the conflicts
is that function still used anywhere? if not, remove it
what does this flag actually do
I'd rather not add another option, can we work it out from the existing config?
update the docs so that they match what the code does
the linter complains about an unused variable and a missing return
split this into two commits, one for the refactor and one for the feature
ok that works. now do the same for the other command
how is the state stored between two runs?
can you explain the difference between these two implementations
there is a lot of duplication here, could we share the logic
add some debug logging so we can see where it goes wrong
this error message is confusing, make it say what the user should do
should this be a method on the struct or a plain function?
run the whole suite once more before we push
the tests pass locally but fail in CI, any idea why?
don't change the public interface, only the internals
let me think. maybe we should handle that case earlier, in the caller
implement the plan above, step by step, and check each step
I merged the other branch, so pull and see whether anything broke
that name is misleading, pick a better one and rename it everywhere
could there be a race if two of these run at the same time?
where do we read that setting, and what is the default
make the output a table, and sort it by date
no, revert that. I meant the second option
are we sure this is covered by the integration tests?
it hangs for a few seconds and then prints nothing
what would it take to support this in the other backend too
review your own changes and look for edge cases that we missed
we don't need backwards compatibility here, nobody uses it yet
why do we check for nil here and not in the other place?
the comment says one thing and the code does another
summarise what has changed on this branch so far
I ran it by hand and the file was not created
is it safe to ignore that error, or should we return it?
let's write the failing test first and then make it pass
give me three ways to do this, with the pros and cons of each
can that be simplified? it feels like too much code for what it does
check whether the same bug exists in the other handlers
use the constant instead of the hard-coded string
bump the version and add an entry to the changelog
still broken. same result as before, even after the restart
which of these files did we touch, and do they all need to change
it should ask for confirmation unless the force flag is given
the path is wrong when I start it from a subfolder
does the order matter here? I'd expect the cleanup to come last
the new field is missing from the response, where does it get dropped?
leave that for a follow-up, the change is big enough already
this test is flaky, it fails about one time in five
can you make it faster? it takes ages on a big project
I'm not convinced. show me where that is actually called
what is left to do before we can merge this
the button is not aligned and the text is too small
add an endpoint that returns the list, with paging
the types don't match after the upgrade, sort out the compiler errors
wrap the error with some context, so that we know which step failed
do we need to migrate the existing data, or can we start fresh?
so the id is generated once at the start and then reused, correct?
take a look at the logs from the last run and tell me what happened
keep the tests but pull the setup into a shared fixture
mark those two as resolved and reply to the third one
the warning shows up on every run, can we only print it once
does this work on an empty repository with no commits?
put the design in a document first, no code yet
I changed my mind, let's store it as JSON next to the other file
a reviewer says this is not atomic and could leave a partial write behind, is that true?
we validate the input in two places now, which one should own that?
the mock hides the real behaviour, can the test use the real thing
after the last change the count is off by one
try it end to end and paste what you see
FAIL: expected 2 items but got 3, at line 48 of the handler test. exit status 1
Traceback (most recent call last): File "main.py", line 12, in run: KeyError: 'name'
TypeError: cannot read properties of undefined, at render (index.js:31:7)
error: could not compile, mismatched types, expected a string and found an option
warning: this function is too complex; error return value is not checked; 3 issues found
Bug, medium severity: the early return skips the update, so the cached value goes stale and later calls see old data
The function reads the whole file into memory and parses it on each call. Consider caching the result or streaming it
Plan: 1. add the new type 2. wire it into the existing flow 3. update the tests 4. run format, lint and the test suite
这个测试为什么挂了，刚才还是好的
把这几个改动提交一下，然后推上去
这个函数还有地方在用吗，没有就去掉
先别写代码，给我一个方案
不对，我说的是第二种做法，改回去
加点日志，看看到底卡在哪一步
本地能跑，但是流水线上报错了，帮我看下原因
这段逻辑太绕了，能不能简化一下
文档也顺便更新一下，跟代码保持一致
还有哪些没做完，列个清单给我
这里并发的时候会不会有问题
页面样式有点乱，按钮没对齐
sao test này lại lỗi, lúc nãy vẫn chạy được mà
commit mấy thay đổi này rồi đẩy lên giúp mình
hàm này còn dùng ở đâu không, không thì bỏ đi
khoan viết code, cho mình xem kế hoạch trước
không phải, ý mình là cách thứ hai, sửa lại đi
thêm log để xem nó kẹt ở bước nào
chạy trên máy mình thì được mà lên CI lại hỏng
đoạn này rối quá, viết gọn lại được không
cập nhật tài liệu cho khớp với code luôn nhé
còn việc gì chưa xong thì liệt kê ra
""".strip().split("\n")
)
