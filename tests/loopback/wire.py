"""The objects that Discord sends, with the fields that discord.py reads."""

import itertools
import time
from enum import IntEnum

APPLICATION, OWNER = 500_000_000_000_000_777, 500_000_000_000_000_778
SERVER, CHANNEL = 600_000_000_000_000_042, 600_000_000_000_000_043
TOKEN = "loopback.Zm9yLXRlc3Rz.opens-nothing"

ENTRY_POINT = 4
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12
PRIVATE_FLAG = 1 << 6
MANAGE_SERVER = 1 << 5
CHAT = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38
"""View the channel, send messages there and in its threads, embed links and attach files."""
_EPOCH_MS = 1_420_070_400_000
_LONG_AGO = "2025-03-01T12:00:00+00:00"
_serials = itertools.cycle(range(1 << 22))


class Asked(IntEnum):
    COMMAND = 2
    BUTTON = 3
    SUGGESTION = 4
    FORM = 5


class Callback(IntEnum):
    MESSAGE = 4
    THINKING = 5
    ACKNOWLEDGE = 6
    EDIT = 7
    SUGGESTIONS = 8
    FORM = 9


def new_id():
    """Ids hold the time, which is how the bot tells a message's age."""
    return str((time.time_ns() // 10**6 - _EPOCH_MS << 22) + next(_serials))


def user(number):
    name = f"Guest{int(number) % 10_000}"
    return {"id": str(number), "username": name, "global_name": name, "discriminator": "0", "avatar": None}


def member(number, permissions=CHAT):
    return {
        "user": user(number),
        "permissions": str(permissions),
        "roles": [],
        "flags": 0,
        "joined_at": _LONG_AGO,
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "Loopback",
        "owner": user(OWNER),
        "bot_public": False,
        "bot_require_code_grant": False,
        **dict.fromkeys(("description", "verify_key"), ""),
        "icon": None,
    }


def registered(command):
    """Discord adds fields, drops those that are empty or false, and gives permissions as text."""

    def trimmed(part):
        inner = {name: list(map(trimmed, part[name])) for name in ("options", "choices") if name in part}
        return {
            name: each for name, each in (part | inner).items() if each is not False and each not in ([], {})
        }

    permissions = command.get("default_member_permissions")
    return trimmed(command) | {
        "id": new_id(),
        "application_id": str(APPLICATION),
        "version": new_id(),
        "nsfw": False,
        "default_member_permissions": permissions and str(permissions),
    }


def server(**fields):
    return {"id": str(SERVER), "name": "Loopback", "member_count": 1, "unavailable": False, **fields}


def channel():
    return {"id": str(CHANNEL), "type": 0, "name": "tables", "position": 1}


def thread(kind=PUBLIC_THREAD):
    return channel() | {
        "type": kind,
        "guild_id": str(SERVER),
        "parent_id": str(CHANNEL + 1),
        "owner_id": str(OWNER),
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _LONG_AGO},
    }


def blank_message(flags):
    return {
        "id": new_id(),
        "channel_id": str(CHANNEL),
        "type": 20,
        "flags": flags,
        "author": user(APPLICATION),
        "content": "",
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        **dict.fromkeys(("pinned", "tts", "mention_everyone"), False),
        **{field: [] for field in ("embeds", "components", "attachments", "mentions", "mention_roles")},
    }


def interaction(number, token, asked, data, server, who):
    return {
        "id": number,
        "token": token,
        "type": asked,
        "data": data,
        "member": who,
        "guild_id": str(server),
        "channel_id": str(CHANNEL),
        "channel": channel(),
        "application_id": str(APPLICATION),
        "app_permissions": str(CHAT),
        "attachment_size_limit": 10 << 20,
        "version": 1,
    }


def command(path, options):
    """`/group name` with options that are text or numbers, or else made by `attachment`."""
    group, name = path.split()
    files = {each["id"]: each for each in options.values() if isinstance(each, dict)}
    given = [
        {"name": key, "type": 11, "value": each["id"]}
        if isinstance(each, dict)
        else {"name": key, "type": 4 if isinstance(each, int) else 3, "value": each}
        for key, each in options.items()
    ]
    inner = [{"name": name, "type": 1, "options": given}]
    return {"id": "1", "name": group, "type": 1, "options": inner, "resolved": {"attachments": files}}


def attachment(number, name, size, url):
    return {"id": number, "filename": name, "size": size, "url": url, "proxy_url": url}


def filled_form(custom_id, fields):
    inputs = [{"type": 4, "custom_id": name, "value": text} for name, text in fields.items()]
    return {"custom_id": custom_id, "components": [{"type": 18, "component": each} for each in inputs]}
