"""How the model objects."""


class Mismatch(AssertionError):
    """The casino and the model disagree."""


class Forbidden(Exception):
    """The model expects a refusal, for any one of the reasons in `args`."""


def same(what, found, expected):
    if found == expected:
        return
    if isinstance(found, dict) and isinstance(expected, dict):
        differing = [key for key in found | expected if found.get(key) != expected.get(key)]
        found, expected = ({key: side.get(key) for key in differing} for side in (found, expected))
    raise Mismatch(f"{what}: the casino has {found!r}, the model {expected!r}")


def forbid(conditions):
    """Which of several good reasons the casino gives is its own affair."""
    if reasons := [reason for reason, holds in conditions.items() if holds]:
        raise Forbidden(*reasons)
