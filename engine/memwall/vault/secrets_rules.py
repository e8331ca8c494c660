"""What secrets look like.

A pattern is compiled only once a note holds one of its hints. Every repeat is bounded or possessive, so a scan is
linear in the text. Edges are spelt out in ASCII, because `\\b` does not match between a key and a Chinese character.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

_START = r"(?<![A-Za-z0-9])"
_END = r"(?![A-Za-z0-9])"
_CJK = r"\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef"

_PLACEHOLDER = (
    r"(?i)example|placeholder|redacted|changeme|change[-_]me|dummy|x{5}|\*{3}|\.{3}|…|•{3}"
    r"|(?<![a-z0-9])(?:your|insert|enter|(?:my|the|some)(?=\D*$))"
    r"[-_ ]?(?:own|api|new|secret|access|db|real|auth)?[-_ ]?"
    r"(?:key|token|pass|pwd|secret)|(?<![a-z0-9])your[-_]|[-_]here$"
)
_CODE = (
    r"\$[({A-Za-z_][A-Za-z_]*+(?:[)}:/]|$)|\$[({]|\$[A-Z_][A-Z_0-9]*$|[<\[{(]|[#%]\{|%\(|%\w+%$|~?\.{0,2}/[\w.-]+/"
    r"|\w+://|:[a-z_]+$|--?[a-z-]+$|[@A-Za-z_][\w.:]*[(\[<]|@?[A-Za-z_]\w*(?:(?:\??\.|::|->)[A-Za-z_]+)+!?$"
    r"|[A-Z]+(?:_[A-Z]+\d?)+$"
)
# What follows "password:" in a schema, a form or a manual.
_NOT_PASSWORDS = (
    r"(?i)(?:\w*pass(?:word|wd|phrase)\w{0,12}(?<![0-9])|secrets?|string|varchar|boolean|required|optional|undefined"
    r"|unknown|unchanged|encrypted|hashed|hidden|masked|removed|omitted|disabled|enabled|default|missing|expired"
    r"|invalid|incorrect|forgotten|generated|rotated|changed|updated|postgres|bitwarden|1password|lastpass"
    r"|keepass(?:xc)?|keychain|bcrypt|scrypt|argon2\w*|pbkdf2|sha-?\d+|base64|scram-sha-256)\??"
)
# How a password is kept or checked: "base64-encoded", "AES-256-GCM", "16-character".
_METHOD = (
    r"(?:base(?:32|58|64)(?:url)?|sha-?\d{1,3}|md5|aes-?\d{3}|rsa-?\d{4}|3des|sm[234]|utf-?(?:8|16)|rot13|pbkdf2|hmac"
    r"|argon2\w{0,2}|[bs]crypt|pkcs#?\d{1,2}|x\.?509|oauth2|2fa|\d{1,4}\+?-?(?:bit|byte|char(?:acter)?|digit)s?)"
)
_DESCRIPTION = rf"(?i)(?:[a-z]{{2,12}}[-/+(])*{_METHOD}(?:[-/+(](?:{_METHOD}|[a-z]{{2,12}}))*\)?"
_SAMPLES = frozenset({"pass", "pwd", "token", "port", "root", "admin", "test"})
_NOT_RANDOM = r"(?:[A-Za-z]+|\d+)(?:[-_](?:[A-Za-z]+\d{0,3}|\d+[a-z]{0,3}))+"


class Rule(NamedTuple):
    name: str
    hints: tuple[str, ...]
    pattern: str
    is_real: Callable[[re.Match[str]], bool]


def _is_key(match: re.Match[str]) -> bool:
    return _is_random(match["value"])


def _is_random(value: str) -> bool:
    """Not a placeholder, not a row of zeros, and not words joined by hyphens."""
    if not value[-12:].strip("0-_") or re.search(_PLACEHOLDER, value):
        return False
    return not re.fullmatch(r"(?:[a-z]{1,14}+\d{0,2}+[-_./]|\d{1,4}+[-_./]){2,}+(?:[a-z]{1,14}\d{0,2}|\d{1,4})", value)


def _is_labelled_key(match: re.Match[str]) -> bool:
    return could_be_key(match["value"])


def could_be_key(value: str) -> bool:
    has_both = re.search(r"\d", value) and re.search(r"[A-Za-z]", value)
    flips = len(re.findall(r"[a-z][A-Z]", value))
    return bool(has_both or flips > len(value) / 6) and _is_random(value) and not re.match(_CODE, value)


def _is_credential(match: re.Match[str]) -> bool:
    """Manuals show `Basic` with "username:password" encoded."""
    return not match["value"].startswith(("dXNlcm5hbWU6cGFzc3dvcmQ", "dXNlcjpwYXNz")) and _is_labelled_key(match)


def could_be_password(value: str) -> bool:
    if len(set(value)) < 2 or re.search(_PLACEHOLDER, value) or re.fullmatch(_NOT_PASSWORDS, value):
        return False
    return not re.match(_CODE, value) and not re.fullmatch(_DESCRIPTION, value)


def _is_url_password(match: re.Match[str]) -> bool:
    value = match["value"].lower()
    is_sample = value in {*_SAMPLES, match["user"].lower()} or re.fullmatch(r"1234567890\d*", value)
    return could_be_password(match["value"]) and not is_sample


def _is_quoted_password(match: re.Match[str]) -> bool:
    value = match["value"]
    is_sentence = " " in value and re.search(r"(?i)pass|must|enter|required|see |ask |\.$", value)
    return could_be_password(value) and not is_sentence


def _is_bare_password(match: re.Match[str]) -> bool:
    """A plain word counts only alone after its label: "password: see the team vault" is prose."""
    value = match["value"]
    if not could_be_password(value):
        return False
    if re.fullmatch(r"[^\W\d]+(?:[-/'][^\W\d]+)*\??", value) and not re.search(r"[a-z][A-Z].*[a-z][A-Z]", value):
        is_alone = not match.string[match.end() : match.end() + 80].partition("\n")[0].strip(" \t\r.。*")
        is_phrase = value.count("-") >= 2 and not re.search("(?i)see|ask|vault|same|not|from", value)
        return is_alone and len(value) >= 8 and value.isascii() and (value.isalpha() or is_phrase) and not match["verb"]
    return not re.fullmatch(r"\d{1,3}[-~+]\d{0,3}\w*|\d{1,2}-\w+|\d{4}-\d\d-\d\d|\d{1,5}", value)


def _is_unmistakable(match: re.Match[str]) -> bool:
    """With no colon beside it, a value has to look like nothing else: letters around a digit, or case and signs too."""
    return is_unmistakable(match["value"])


def is_unmistakable(value: str) -> bool:
    if not could_be_password(value) or re.search(
        r"^[\d:-]+/\w+$|[:/]$|://|^[\w.-]+[=(/]\w|\d\.\d|^[\w-]+(?:\.[a-z]+)+$", value
    ):
        return False
    kinds = sum(bool(re.search(kind, value)) for kind in ("[a-z]", ".[A-Z]", r"\d", r"[!@#$%^&*?]"))
    return kinds >= 2 and bool(re.search(r"\d", value)) and _is_random(value) and not re.fullmatch(_NOT_RANDOM, value)


def _is_argument(match: re.Match[str]) -> bool:
    return could_be_password(match["value"]) and match["value"].lower() not in _SAMPLES


def _key(name: str, hints: str, shape: str) -> Rule:
    return Rule(name, tuple(hints.split()), f"{_START}(?P<value>{shape}){_END}", _is_key)


# Vietnamese is matched composed, decomposed and without accents.
_MAT_KHAU = r"m(?:ậ|a[\u0300-\u036f]{0,2})t[ _]?kh(?:ẩ|a[\u0300-\u036f]{0,2})u"
PASSWORD_HINTS = ("pass", "pwd", "密码", "密碼", "口令", "khẩu", "khau", "kha\u0302")
_GAP = r"[ \t\xa0\u3000]{0,20}"
_ASSIGN = rf"""["'*`]{{0,3}}{_GAP}(?:=>|:=|::|[:：](?!:)|=(?!=))(?:\*\*)?{_GAP}"""
PASSWORD_LABEL = rf"(?i:pass(?:word|wd|phrase|code)|(?<![a-z$])pwd|(?<=_)pass|密[码碼]|口令|{_MAT_KHAU})"
_PASSWORD_WORD = (
    rf"{PASSWORD_LABEL}"
    r"(?:(?i: (?:for|of|to|cho|của))(?: [\w.@-]{1,30}){1,4}?|(?<=[uU])(?: [\w.@-]{1,30}){1,5}?"
    r"| ?[(（][^)）\n]{1,30}[)）])??"
)
_PASSWORD = (
    rf"{_PASSWORD_WORD}(?:{_ASSIGN}|(?P<verb> (?i:is|là|la\u0300?)(?: now)?:? {{1,3}}| ?(?:是|为|為|改[为成])[:：]? ?"
    r"|(?<=[码碼]) |(?<=--password) | {1,20}\| {1,20}| (?:(?:is|was) )?(?:changed|set|reset) to ))"
)
# What may stand between a label that ends its line and a value alone on a later one: a fence, a bullet, a quote.
_BELOW = (
    r"""[:：*"'` \t]{0,8}+(?:\r?\n[ \t>]{0,20}+(?:```\w{0,12}+|[|>]-?(?=\r?\n))?+){1,4}+(?:- )?["'`]?"""
    r"""(?P<value>[!#-&(-_a-~]{8,200}+)["'`]?[ \t\r]{0,20}+(?:\n|$)"""
)
_ARGUMENT = r"""["']?(?P<value>[!#-&(-_a-~]{4,200}+)"""
# A bare "token" in a URL's query is usually a shared document's id.
KEY_LABEL = (
    r"(?i:(?:api|access|secret|private|auth|app|account|signing|encryption|license)[-_ ]?key(?:_base)?|secret"
    r"|(?<![?&])token|密[钥鑰]|秘钥|令牌|kh[óo][aá] (?:api|bí mật))"
)
KEY_HINTS = ("key", "secret", "token", "密钥", "密鑰", "秘钥", "令牌", "khóa", "khoá", "khoa")
_COMMANDS = ("sql", "bcp", "zip", "ipmitool", "mosquitto", "ldap", "smbclient")

RULES = (
    Rule(
        "private key",
        ("private key",),
        r"(?P<value>-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:[\s>]{1,40}+(?:Proc-Type|DEK-Info|Version|Comment): [^\n]{0,200}+){0,4}+"
        r"(?:(?:[\s>]|\\[rn]){0,80}+[A-Za-z0-9+/=]{16,}+)++"
        r"(?:(?:(?:[\s>]|\\[rn]){1,80}+[A-Za-z0-9+/=]{1,15}+){0,2}+"
        r"(?:[\s>]|\\[rn]){0,80}+-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----)?)",
        lambda match: True,
    ),
    _key("Anthropic key", "sk-ant-", r"sk-ant-[A-Za-z0-9_-]{20,400}+"),
    _key("OpenAI-style key", "sk-", r"sk-[A-Za-z0-9_-]{20,400}+"),
    _key("AWS access key", "akia asia", r"A[KS]IA[A-Z0-9]{16}"),
    _key("Alibaba Cloud key", "ltai", r"LTAI[A-Za-z0-9]{12,24}+"),
    _key("Tencent Cloud key", "akid", r"AKID[A-Za-z0-9]{32}"),
    _key("Google key", "aiza gocspx- ya29.", r"(?:AIza|GOCSPX-|ya29\.)[A-Za-z0-9_-]{24,400}+"),
    _key("GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", r"gh[pousr]_[A-Za-z0-9]{30,255}+"),
    _key("GitHub token", "github_pat_", r"github_pat_[A-Za-z0-9_]{30,255}+"),
    _key("GitLab token", "glpat- glrt- gldt-", r"gl(?:pat|rt|dt)-[A-Za-z0-9_-]{20,255}+"),
    _key("Slack token", "xox xapp-", r"(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{16,255}+"),
    _key("Stripe key", "k_live_ k_test_ whsec_", r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,255}+"),
    _key("Hugging Face token", "hf_", r"hf_[A-Za-z0-9]{30,64}+"),
    _key("npm token", "npm_", r"npm_[A-Za-z0-9]{36}"),
    _key("PyPI token", "pypi-age", r"pypi-AgE[A-Za-z0-9_-]{40,1000}+"),
    _key("SendGrid key", "sg.", r"SG\.[A-Za-z0-9_-]{20,24}+\.[A-Za-z0-9_-]{39,50}+"),
    _key("Telegram bot token", ":aa", r"(?:bot)?\d{8,10}+:AA[A-Za-z0-9_-]{32,34}+"),
    _key("age key", "age-secret-key-", r"AGE-SECRET-KEY-1[A-Z0-9]{58}"),
    _key(
        "service token",
        "gsk_ xai- pplx- r8_ dop_v1_ shpat_ lin_api_ ntn_ sbp_ hvs. dckr_pat_ tskey-",
        r"(?:gsk_|xai-|pplx-|r8_|dop_v1_|shpat_|lin_api_|ntn_|sbp_|hvs\.|dckr_pat_|tskey-)[A-Za-z0-9_-]{24,255}+",
    ),
    _key("JWT", "eyj", r"(?<![_-])eyJ[A-Za-z0-9_-]{8,}+\.eyJ[A-Za-z0-9_-]{4,}+\.[A-Za-z0-9_-]{16,}+"),
    Rule(
        "webhook",
        ("hooks.slack.com", "/api/webhooks/", "/bot/v2/hook/"),
        r"(?:hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/|/open-apis/bot/v2/hook/)"
        r"(?P<value>[A-Za-z0-9/_-]{30,200}+)",
        _is_key,
    ),
    Rule(
        "password in a URL",
        ("@",),
        rf"://(?P<user>[^\s:/@\"'<>\[\]]{{0,100}}+):(?P<value>[^\s/\"'<>{_CJK}]{{3,200}})@(?=[\w\[])",
        _is_url_password,
    ),
    Rule(
        "authorization header",
        ("bearer ", "authorization"),
        r"(?i:bearer|authorization: (?:basic|token)) (?P<value>[A-Za-z0-9._~+/=-]{20,}+)",
        _is_credential,
    ),
    Rule(
        "password",
        PASSWORD_HINTS,
        rf"""{_PASSWORD}["'`“‘「](?P<value>[^\s"'`”’」{_CJK}][^\n"'`”’」{_CJK}]{{4,200}}+)["'`”’」]""",
        _is_quoted_password,
    ),
    Rule(
        "password",
        PASSWORD_HINTS,
        rf"""{_PASSWORD}(?:\*\*)?(?P<value>[^\s"'`“‘*|{_CJK}][^\s"'`{_CJK}]{{3,200}}[^\s"'`.,;:*)}}{_CJK}])""",
        _is_bare_password,
    ),
    Rule("password", PASSWORD_HINTS, _PASSWORD_WORD + _BELOW, _is_unmistakable),
    Rule(
        "password",
        (*PASSWORD_HINTS, "pw:", "pw=", "mk:"),
        rf"(?:(?i:(?<![\w-])password|密[码碼]|{_MAT_KHAU})(?: (?:-|->|→) | |(?<=[码碼])|(?<=<password)>)"
        rf"|{_START}(?i:pass|pw|mk){_ASSIGN})"
        r"""["']?(?P<value>[!#-&(-;=?-_a-~]{7,200}[!#-&*+0-9=?-Z^_a-z~])""",
        _is_unmistakable,
    ),
    Rule(
        "password in a command",
        ("mysql", "mariadb", "sshpass", "redis-cli", "login", "curl", "identified", *_COMMANDS),
        r"(?:(?<![\w-])(?:(?:mysql|mariadb)[\w-]{0,10}+(?: [^\s|;&]{1,100}+){0,12}? -p"
        r"|(?:sshpass|(?:docker|podman) login)(?: [^\s|;&]{1,100}+){0,8}? -p ?"
        r"|(?:sqlcmd|[io]sql|bcp|(?:un)?zip|ipmitool|mosquitto_[ps]ub)(?:\.exe)?(?: [^\s|;&]{1,100}+){0,16}? -P ?"
        r"|ldap[a-z]{3,8}+(?: [^\s|;&]{1,100}+){0,16}? -w "
        r"|smbclient(?: [^\s|;&]{1,100}+){0,8}? -U ?[\w.@/\\-]{1,60}+%"
        r"|redis-cli(?: [^\s|;&]{1,100}+){0,8}? -a "
        r"""|curl(?: [^\s|;&]{1,200}+){0,12}? (?:-u|--user) ["']?[\w.@-]{1,60}+:)"""
        rf"|(?i:identified (?:with \w{{1,30}}+ )?by) (?=')){_ARGUMENT}",
        _is_argument,
    ),
    Rule(  # a flag that is named for it, whatever the command
        "password in a command",
        ("pass", "pwd", "-pw"),
        r"(?<![\w-])(?:--?(?:[a-z]{1,12}+-){0,3}?(?i:(?:store|key)?pass(?:word|wd|phrase)?|pwd?)[= ]"
        rf"|-pass(?:in|out)? pass:){_ARGUMENT}",
        lambda match: is_unmistakable(match["value"].rstrip(".,;)")),
    ),
    Rule(  # a -p beside a user's name
        "password in a command",
        (" -u", " --user"),
        rf" (?:-[uU]|--user(?:name)?)[= ]?[^\s|;&]{{1,60}}+(?: [^\s|;&]{{1,100}}+){{0,6}}? -[pP] ?{_ARGUMENT}",
        lambda match: len(match["value"]) >= 7 and is_unmistakable(match["value"].rstrip(".,;)")),
    ),
    Rule(
        "labelled key",
        KEY_HINTS,
        rf"""{KEY_LABEL}(?:{_ASSIGN}| (?:is|là) | ?[是为][:：]? ?|(?:(?<=--token)|(?<=-key)|(?<=-secret)) )["'`]?"""
        r"(?P<value>[A-Za-z0-9_+/=.~-]{15,}[A-Za-z0-9=])",
        _is_labelled_key,
    ),
    Rule(
        "labelled key",
        KEY_HINTS,
        rf"""{KEY_LABEL}(?=["'*`]{{0,3}}[:：]){_BELOW}""",
        lambda match: len(match["value"]) >= 16 and _is_unmistakable(match),
    ),
)
