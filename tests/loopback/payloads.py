"""Discord's JSON for the things in the world."""

from datetime import UTC, datetime

from tests.loopback.world import EPOCH_MS, Attachment, User

# Fixed, so that a database outlives the stand-in that it was made with.
BOT_ID = "900000000000000001"
LONG_AGO = "2024-01-01T00:00:00+00:00"
# View, send, send in threads, embed, attach, read history and pin: what the invite asks for.
BOT_PERMISSIONS = "2252074691709952"
EMBED_LINKS, ATTACH_FILES = 1 << 14, 1 << 15
# The same without pinning, and with slash commands.
MEMBER_PERMISSIONS = str(int(BOT_PERMISSIONS) & ~(1 << 51) | 1 << 31)


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


BOT = user(BOT_ID) | {"username": "First Swing", "bot": True}
APPLICATION = {
    "id": BOT_ID,
    "name": "First Swing",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}


def member(who):
    return {"user": who, "roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": MEMBER_PERMISSIONS}


def channel(place):
    data = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    if place.parent_id is None:
        return data | {"type": 0, "position": 0, "permission_overwrites": []}
    return data | {
        "type": 12 if place.private else 11,
        "parent_id": str(place.parent_id),
        "owner_id": "1",
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": LONG_AGO,
        },
    }


def guild(server):
    return {
        "id": str(server.id),
        "name": server.name,
        "owner_id": "1",
        "member_count": 1,
        "roles": [{"id": str(server.id), "name": "@everyone", "permissions": BOT_PERMISSIONS}],
        "members": [member(BOT)],
        "channels": [channel(place) for place in server.channels if place.parent_id is None],
        "threads": [
            channel(place) for place in server.channels if place.parent_id and place.has_bot and not place.archived
        ],
    }


def message(post):
    """Without the nonce, which Discord gives back only to the request that sent it."""
    timestamp = datetime.fromtimestamp(((post.id >> 22) + EPOCH_MS) / 1000, UTC).isoformat()
    data = {
        "id": str(post.id),
        "channel_id": str(post.channel.id),
        "type": 0,
        "author": BOT,
        "content": post.content,
        "embeds": post.embeds,
        "components": post.components,
        "attachments": [
            {"id": str(number), "filename": name, "size": len(content), "url": "", "proxy_url": ""}
            for number, name, content in post.attachments
        ],
        "timestamp": timestamp,
        "edited_timestamp": timestamp if post.edits else None,
        "flags": post.flags,
        "pinned": post.pinned,
        "tts": False,
        "mention_everyone": False,
        "mentions": [user(each) for each in post.mentions],
        "mention_roles": [],
    }
    if post.interaction_id is not None:
        data |= {"type": 20, "webhook_id": BOT_ID, "application_id": BOT_ID}
    return data


def interaction(reply, user_id, data):
    server = reply.channel.guild
    event = {
        "id": str(reply.id),
        "application_id": BOT_ID,
        "type": reply.kind,
        "token": reply.token,
        "version": 1,
        "data": data,
        "guild_id": str(server.id),
        "guild": {"id": str(server.id), "locale": "en-US", "features": []},
        "channel_id": str(reply.channel.id),
        "channel": channel(reply.channel),
        "member": member(user(user_id)) | server.members.get(user_id, {}),
        "app_permissions": str(int(BOT_PERMISSIONS) & ~reply.channel.denied),
        "attachment_size_limit": 10 << 20,
        "authorizing_integration_owners": {"0": str(server.id)},
        "context": 0,
        "locale": "en-US",
    }
    if reply.source is not None:
        event["message"] = message(reply.source)
    return event


_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, User: 6, Attachment: 11}


def _value(value):
    return str(value.id) if isinstance(value, User | Attachment) else value


def _resolved(values):
    """The people and files that options name by their ids."""
    users = {str(each.id): user(each.id) for each in values if isinstance(each, User)}
    files = {
        str(each.id): {"id": str(each.id), "filename": each.name, "size": each.size, "url": each.url, "proxy_url": ""}
        for each in values
        if isinstance(each, Attachment)
    }
    return {"resolved": {"users": users, "attachments": files}} if users or files else {}


def command(path, ids, values, focused=None):
    """The data of a slash command such as "init declare". An option whose value is None is left out."""
    options = [
        {"name": name, "type": _OPTION_TYPES[type(value)], "value": _value(value)}
        | ({"focused": True} if name == focused else {})
        for name, value in values.items()
        if value is not None
    ]
    top, *below = path.split()
    # The last word is a subcommand (1), and one between is a group (2).
    for kind, name in enumerate(reversed(below), start=1):
        options = [{"name": name, "type": kind, "options": options}]
    return {"id": ids.get((1, top), "1"), "name": top, "type": 1, "options": options} | _resolved(values.values())
