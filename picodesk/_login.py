"""The name that decisions are saved under until the reviewer gives one."""

import getpass


def login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""
