"""Where the host keeps backups off the machine."""

from dataclasses import dataclass, field

SCHEME = "s3://"


@dataclass(frozen=True)
class Bucket:
    name: str
    path: str
    """Of a folder in it, or of one backup. Empty for the whole bucket."""
    endpoint: str
    region: str
    key_id: str = field(repr=False)
    secret_key: str = field(repr=False)
    session_token: str = field(repr=False)

    @property
    def url(self) -> str:
        return self.url_of(self.path)

    def url_of(self, path: str) -> str:
        return f"{SCHEME}{self.name}/{path}".rstrip("/")


class BucketFailed(Exception):
    """Its text names the cause and the cure, and holds no key."""
