"""A few cases on each of some subjects, as (title, body)."""

import json
import sys

from memwall.vault.config import save_setting, user_config

COMPOST = [
    ("Turn the compost every week", "The heap smelled sour because no air reached it. Turn the compost with a fork."),
    ("Compost needs browns as well as greens", "Grass alone went slimy. Mix torn cardboard into the compost heap."),
    ("Keep meat out of the compost", "Rats nested in the heap. Never put meat or dairy on the compost."),
    ("A dry compost heap stops rotting", "Nothing broke down all summer. Water the heap until it feels like a sponge."),
    ("Weed seeds survive cold compost", "The beds filled with nettles. Bag seeding weeds instead of composting them."),
]
KILN = [
    ("Open the kiln only when it is cool", "Two bowls cracked at 300 degrees. Wait until the kiln is under 100."),
    ("Damp clay bursts in the kiln", "A thick mug exploded in the first firing. Dry every pot for a week."),
    ("Glaze runs onto the kiln shelf", "A vase fused to the shelf in the firing. Wipe the glaze off each pot's foot."),
    (
        "Load the kiln with gaps between pots",
        "Touching pots stuck together when the glaze melted. Leave a finger's width.",
    ),
]
BACKUPS_ZH = [
    ("数据库备份要定期演练恢复", "磁盘损坏后才发现备份文件打不开。每月必须从备份恢复一次数据库。"),
    ("备份不能和数据库放在同一块磁盘", "磁盘坏了，备份也一起没了。数据库备份要同步到另一个机房。"),
    ("备份任务失败没有告警", "数据库备份连续失败了两周，没有人知道。给备份任务加上失败告警。"),
    ("大表备份会拖慢数据库", "白天备份导致查询超时。把备份改到凌晨，并从从库导出。"),
]
PAYMENTS_VI = [
    (
        "Cổng thanh toán gửi thông báo hai lần",
        "Đơn hàng bị trừ tiền hai lần. Hãy lưu mã giao dịch của mỗi lần thanh toán.",
    ),
    (
        "Thanh toán hết hạn sau mười lăm phút",
        "Khách quét mã trễ nên giao dịch lỗi. Cần tạo lại mã thanh toán cho đơn hàng.",
    ),
    ("Số tiền thanh toán phải là số nguyên", "Cổng thanh toán từ chối số lẻ. Luôn làm tròn trước khi tạo giao dịch."),
    ("Đối soát thanh toán mỗi đêm", "Có giao dịch thành công mà đơn hàng vẫn treo. Hãy đối soát với cổng thanh toán."),
]
LONERS = [
    ("Visa appointments fill up", "The consulate had no slot until spring. Book two months ahead."),
    ("The cat refuses pills", "She spat out the tablet. Hide it in tuna."),
]
SUBJECTS = {"compost": COMPOST, "kiln": KILN, "backups": BACKUPS_ZH, "payments": PAYMENTS_VI, "loner": LONERS}


def write_cases(write, *subjects, fields="", days_old=3):
    """Writes `cases/SUBJECT-N.md`, and returns the paths."""
    texts = {
        f"cases/{subject}-{number}.md": (f"---\n{fields}\n---\n" if fields else "") + f"# {title}\n\n{body}\n"
        for subject in subjects
        for number, (title, body) in enumerate(SUBJECTS[subject])
    }
    for path, text in texts.items():
        write(path, text, days_old)
    return list(texts)


def set_drafter(command, timeout=60):
    save_setting(user_config().file, ["drafter"], command)
    save_setting(user_config().file, ["drafter_timeout"], timeout)


def install_drafter(home, name, answer, told=None):
    """Puts a program in `~/bin` that prints `answer`, or what is `told` for its first argument. Returns its calls."""
    (home / "bin").mkdir(exist_ok=True)
    program, log = home / "bin" / name, home / f"{name}.jsonl"
    log.write_text("")
    program.write_text(
        f"#!{sys.executable} -IS\nimport json, os, sys\n"
        "call = dict(arguments=sys.argv[1:], request=sys.stdin.read(), folder=os.listdir())\n"
        f"print(json.dumps(call | dict(drafting=os.environ['MEMWALL_DRAFTING'])), file=open({str(log)!r}, 'a'))\n"
        f"print({told or {}!r}.get(''.join(sys.argv[1:2]), {answer!r}))"
    )
    program.chmod(0o755)
    return lambda: [json.loads(line) for line in log.read_text().splitlines()]


def contents(root):
    """Every note's bytes."""
    return {file.relative_to(root): file.read_bytes() for file in root.rglob("*.md")}
