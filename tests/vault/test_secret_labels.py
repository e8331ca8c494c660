import pytest

from fake_secrets import noise, password
from memwall import Held, Memory
from memwall.api.promoting import propose_rule
from memwall.vault.secrets import MASK, mask, scan


@pytest.mark.parametrize(
    "frame",
    [
        "| host | user | password |\n|---|---|---|\n| db | app | {} |\n| cache | app | see the vault |",
        "host | **DB Password (prod)**\n--- | ---\ndb | `{}`",
        "> | | 账号 | 密码 | 备注 |\n> |-|-|-|-|\n> | | app | {} | 生产 |",
        "| Tài khoản | Mật khẩu |\n|:-|:-|\n| app | {} |",
        "```csv\nuser,pwd,host\napp,{},db\n```",
        "host\tpassword\r\ndb\t{}\r\n",
        "password:: {}",
        "- db-password:: {}",
        "sqlcmd -S db -U sa -P {} -Q 'select 1'",
        "bcp shop.dbo.items out items.dat -U sa -P{}",
        "mongosh --host db -u app -p {}",
        "ldapsearch -x -D cn=app -w {}",
        "unzip -P {} backup.zip",
        "smbclient //nas/share -U app%{}",
        "keytool -list -storepass {}",
        "wget --http-password={} https://db.internal",
        "tool --db-pass {}",
        "openssl rsa -passin pass:{} -in key.pem",
        "---\ntitle: Router password\n---\n\n{}\n",
        "# 生产数据库密码备忘\n\n- `{}`\n",
    ],
)
def test_a_password_is_found_wherever_its_label_stands(frame):
    assert mask(frame.format(password())) == frame.format(MASK)


def test_a_key_is_found_in_its_column():
    frame = "| service | API key | owner |\n|---|---|---|\n| mail | {} | ops |"
    assert mask(frame.format(noise(32))) == frame.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "The password is base64-encoded",
        "The password is AES-256-encrypted at rest.",
        "The password is SHA256-hashed, and the old password was changed to 16-character minimum.",
        "password: bcrypt/base64",
        "The password is url+base64-encoded.",
        "密码是base64编码的，密码为AES-256加密",
        "Mật khẩu là base64-encoded",
        "| field | password |\n|---|---|\n| login | required |\n| sso | `${DB_PASSWORD}` |\n| kiosk | n/a |",
        "| step | Password policy |\n|---|---|\n| one | 12-character |\n| two | 2026-01-31 |",
        "| test | pass |\n|---|---|\n| unit | 104/104 |\n| e2e | 99.5% |",
        "| model | tokens |\n|---|---|\n| small | 128000 |",
        "| field | value |\n|---|---|\n| Password | see the vault |\n| Server2019 | on |",
        "Ask for the user, the password\nand then, afterwards",
        "Call Password::new_from_env(), then hash it.",
        "psql -U app -p 5432 shop",
        "docker run -u node -p 8080:80/tcp web",
        "sqlcmd -U sa -P $SA_PASSWORD",
        "zip -P <password> backup.zip",
        "login --password-stdin --pass-through v2",
        "# Password reset\n\nOverview\n",
        "# Forgot password\n\nTODO\n",
    ],
)
def test_prose_about_passwords_is_no_secret(text):
    assert scan(text) == []


def test_a_title_is_a_label_on_every_path_that_writes(root, write, cli):
    write("cases/Router password.md", "It is kept in the safe.")
    for number in range(3):
        write(f"cases/{number}.md", f"Kiln {number} cracked a pot.")
    source = write("../Wifi password.md", password())
    attempts = [
        ["remember", password(), "--title", "DB password"],
        ["remember", password(), "--title", "DB password", "--kind", "daily"],
        ["remember", password(), "--title", "DB password", "--kind", "rule", "--agent", "claude"],
        ["remember", password(), "--update", "cases/Router password.md"],
        ["promote", "cases/0.md", "--title", "DB password", "--text", password(), "--yes"],
        ["import", source, "--yes"],
    ]
    assert [cli(*attempt).code for attempt in attempts] == [3] * len(attempts)
    with Memory(root, agent="claude") as memory, pytest.raises(Held, match="secret"):
        propose_rule(memory, "DB password", password(), [])
    assert [file for file in root.rglob("*") if file.is_file() and password().encode() in file.read_bytes()] == []


def test_a_file_s_name_is_a_label(write, cli):
    write("wifi-password.md", f"{password()}\n")
    assert cli("show", "wifi-password.md").out.strip() == MASK
    found = cli("audit", "--json")
    assert [finding["kind"] for finding in found.json["findings"]] == ["secret"]
    assert password() not in found.out
