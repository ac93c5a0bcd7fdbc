"""The copies of the backups in a bucket. The running bot leaves this to its worker, as obstore is large.

Each database has a folder of its own there, so that one never prunes, or passes for, another.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from obstore.exceptions import BaseError
from obstore.store import S3Store

from bot.host.backup_folder import BackupFolder
from bot.host.retention import Backup, Schedule
from bot.host.safe_files import make_file
from bot.model.bucket import Bucket, BucketFailed
from bot.store import copies

if TYPE_CHECKING:
    from obstore.store import S3Credential

_RETRIES = 2
_FAULTS = (BaseError, OSError, ValueError)
_LONGEST_CAUSE = 300


def copy_off(bucket: Bucket, backups: BackupFolder, schedule: Schedule, now: float) -> int:
    """Upload the backups that the bucket lacks, and then prune it. Returns how many were uploaded."""
    if not (here := list(backups.own())):
        return 0
    newest, folder = here[0], folder_of(bucket, backups.database)
    try:
        there = listed(bucket).get(folder, [])
    except BucketFailed:  # the keys may be allowed only to write
        here, there = [newest], []
    # After a disk is rolled back, the bucket has later backups than the disk, and they are not outlived.
    old = [each for each in schedule.outlived({*here, *there}, newest) if not newest.made < each.made <= now]
    missing = [each for each in here if each not in (*there, *old)]
    with _opened(bucket) as store:
        for each in missing:
            store.put(f"{folder}/{each.name}", backups.path_of(each), max_concurrency=2)
        for each in set(old) & set(there):
            with suppress(*_FAULTS):  # a host may well give keys that cannot delete
                store.delete(f"{folder}/{each.name}")
    return len(missing)


def folder_of(bucket: Bucket, database: Path) -> str:
    identity = copies.identity(database)
    assert identity
    return f"{bucket.path}/{hashlib.sha256(identity).hexdigest()[:8]}".lstrip("/")


def listed(bucket: Bucket) -> dict[str, list[Backup]]:
    """The backups in each folder, newest first."""
    found = defaultdict(list)
    with _opened(bucket) as store:
        for entry in store.list(bucket.path or None).collect():
            folder, _, name = entry["path"].rpartition("/")
            if backup := Backup.named(name):
                found[folder].append(backup)
    return {folder: sorted(backups, reverse=True) for folder, backups in found.items()}


def download(bucket: Bucket, path: str, target: Path) -> None:
    make_file(target)
    with _opened(bucket) as store, target.open("wb") as file:
        for chunk in store.get(path):
            file.write(chunk)


@contextmanager
def _opened(bucket: Bucket) -> Iterator[S3Store]:
    """The keys always come from the settings. Without any, obstore would ask a cloud's metadata address."""
    keys: S3Credential = {
        "access_key_id": bucket.key_id,
        "secret_access_key": bucket.secret_key,
        "token": bucket.session_token or None,
        "expires_at": None,
    }
    try:
        yield S3Store(
            bucket.name,
            endpoint=bucket.endpoint,
            region=bucket.region,
            disable_bulk_delete=True,  # not every provider has it
            credential_provider=lambda: keys,
            client_options={
                "allow_http": bucket.endpoint.startswith("http://"),
                "timeout": timedelta(hours=1),  # it covers a whole download
                "read_timeout": timedelta(minutes=1),
            },
            retry_config={"max_retries": _RETRIES, "retry_timeout": timedelta(seconds=30)},
        )
    except _FAULTS as error:
        raise BucketFailed(
            f"{bucket.url} cannot be used: {_cause(error)}. Check the bucket's name, the AWS_ settings"
            " and the network."
        ) from None


def _cause(error: Exception) -> str:
    """A provider's whole answer may repeat the keys, so only its code is taken."""
    if code := re.search(r"<Code>(\w+)</Code>", str(error)):
        return f"the provider answered {code[1]}"
    return re.split(r"[\n<]", str(error))[0][:_LONGEST_CAUSE].rstrip(". :")
