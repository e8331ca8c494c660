import string
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fake_secrets import github_token, noise, password
from memwall.vault.secrets import MASK, fingerprint, mask, scan

KEYS = [
    ("GitHub token", github_token()),
    ("GitHub token", "github" + "_pat_" + noise(22) + "_" + noise(59)),
    ("GitLab token", "glpat" + "-" + noise(20)),
    ("Anthropic key", "sk" + "-ant-api03-" + noise(90)),
    ("OpenAI-style key", "sk" + "-proj-" + noise(120)),
    ("OpenAI-style key", "sk" + "-" + noise(32, "0123456789abcdef")),
    ("AWS access key", "AK" + "IA" + noise(16, string.ascii_uppercase + "234567")),
    ("Alibaba Cloud key", "LT" + "AI" + noise(20)),
    ("Google key", "AI" + "za" + noise(35)),
    ("Slack token", "xox" + "b-" + noise(12, string.digits) + "-" + noise(24)),
    ("Stripe key", "sk" + "_live_" + noise(24)),
    ("Hugging Face token", "hf" + "_" + noise(34)),
    ("npm token", "npm" + "_" + noise(36)),
    ("Telegram bot token", noise(10, string.digits) + ":A" + "A" + noise(33)),
    ("JWT", ".".join(["ey" + "J" + noise(30), "ey" + "J" + noise(50), noise(43)])),
]


@pytest.mark.parametrize("frame", ["Use {} for it.", "密钥是{}请保管", "`{}`", "KEY={}"])
@pytest.mark.parametrize(("rule", "key"), KEYS, ids=[rule for rule, _ in KEYS])
def test_a_provider_key_is_named_and_masked_whatever_touches_it(rule, key, frame):
    text = "First line\n" + frame.format(key)
    [secret] = scan(text)
    assert (secret.rule, secret.line, text[secret.start : secret.end]) == (rule, 2, key)
    assert mask(text) == "First line\n" + frame.format(MASK)


@pytest.mark.parametrize(
    "frame",
    [
        "password: {}",
        "**Password:** {}",
        'DB_PASSWORD="{}"',
        '{{"password": "{}"}}',
        "The staging password is {}.",
        "Password for the staging db: {}",
        "密码：{}",
        "数据库密码是{}，别外传",
        "mật khẩu: {}",
        "Mật khẩu wifi là {}",
        "mat khau: {}",
        "Mật khẩu cơ sở dữ liệu: {}",
        "密码（生产）：{}",
        "| Password | {} |",
        "login --password {} --quiet",
        unicodedata.normalize("NFD", "mật khẩu: {}"),
        "postgres://app:{}@db.internal/main",
        "redis://:{}@cache:6379",
        "密码：\u3000{}",
        "数据库密码{}，别外传",
        "mật khẩu {}",
        "user: app, pw: {}",
        "The password was changed to {}.",
        "Password:\r\n  {}\r\nHost: db",
        "## Password\n\n```text\n{}\n```",
        "密码：\n- `{}`",
        "<password>{}</password>",
        "machine db login app password {}",
        "CREATE USER app WITH PASSWORD '{}';",
        "CREATE USER app IDENTIFIED BY '{}';",
        "Run `mysql -u app -p{} shop`",
        "sshpass -p '{}' ssh build",
        "redis-cli -h cache -a {} ping",
        "curl -s -u app:{} https://db.internal",
    ],
)
def test_a_password_is_masked_in_three_languages_and_in_urls(frame):
    assert mask(frame.format(password())) == frame.format(MASK)


@pytest.mark.parametrize(
    "frame",
    [
        "api_key = {}",
        "API key:\n{}",
        "deploy --token {}",
        "aws_secret_access_key: {}",
        "Authorization: Bearer {}",
        "令牌：{}",
    ],
)
def test_a_random_value_under_a_secret_label_is_masked(frame):
    assert mask(frame.format(noise(40))) == frame.format(MASK)


@pytest.mark.parametrize("words", [("My", "Secret", "2"), ("plum", "-kettle", "-otter"), ("plum", "kettle")])
def test_a_password_made_of_words_is_masked_too(words):
    assert mask("password: " + "".join(words)) == f"password: {MASK}"


@pytest.mark.parametrize("ending", ["\n-----END RSA {}-----", ""])
def test_a_private_key_is_masked_whole_and_later_lines_keep_their_numbers(ending):
    name = "PRIVATE" + " KEY"
    text = f"-----BEGIN RSA {name}-----\n{noise(64)}\n{noise(63)}={ending.format(name)}\nAfter it."
    masked = mask(text)
    assert masked.split() == [MASK, "After", "it."]
    assert masked.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "task-queue-retry-policy-v2",
        "sk-learn-pipeline-with-column-transformer",
        "Fixed in " + noise(40, "0123456789abcdef"),
        "Request 3f2b8c1e-9a4d-4e7b-b1c2-5d6e7f8a9b0c failed",
        "password: see the team vault",
        "密码：见团队保险库",
        "mật khẩu: xem trong kho của nhóm",
        "sk-your-key-here",
        "OPENAI_API_KEY=sk-" + "x" * 40,
        "password: ${DB_PASSWORD}",
        "password = os.environ['DB_PASSWORD']",
        "password: process.env.DB_PASSWORD",
        "password: <your password>",
        "password: required",
        "password:\n  minLength: 12",
        "Password:\npostgres-16-main",
        "## Password\n\nhttps://vault.internal/item/42",
        "secret:\n  secretName=tls2024-wildcard",
        "Hash each password SHA256 style, with password argon2id as the default.",
        "mysql -u app -p shop",
        "mysql -u app -p$DB_PASSWORD --port=3306",
        "curl -u user:password https://example.org",
        "| Password | Description |",
        "password: see-the-team-vault",
        "The password is rotated every 90 days.",
        "Password: 12-64 characters",
        "postgres://user:password@localhost/db",
        "https://example.org:8443/people/@ana",
        "token = generate_token_for_user2(user)",
        "A key file starts with -----BEGIN PRIVATE" + " KEY----- and is never shared.",
    ],
)
def test_lookalikes_raise_no_alarm(text):
    assert scan(text) == []


def test_the_allow_list_takes_a_value_or_its_fingerprint_and_clears_nothing_else():
    text = f"{github_token()}\npassword: {password()}"
    for entry in (github_token(), fingerprint(github_token())):
        assert [secret.line for secret in scan(text, (entry, "", "password"))] == [2]


PIECES = st.sampled_from([github_token(), f"password: {password()}", "密码：", "\n", " ", "字", "://a:", "@h", "word"])


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=12).map("".join))
def test_masking_keeps_the_line_count_and_leaves_nothing_to_find(text):
    masked = mask(text)
    assert masked.count("\n") == text.count("\n")
    assert scan(masked) == []
