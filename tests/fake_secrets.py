"""Made-up secrets, built at test time so that the repository holds nothing that looks like one."""

import random
import string

ALPHANUMERIC = string.ascii_letters + string.digits


def noise(length, alphabet=ALPHANUMERIC):
    return "".join(random.Random(length).choices(alphabet, k=length))


def github_token():
    return "ghp" + "_" + noise(36)


def password():
    return noise(9) + "7!z"
