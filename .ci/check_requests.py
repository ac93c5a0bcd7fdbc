"""Checks the tests' requests against Discord's OpenAPI description, each shape once.

Usage: check_requests.py SHARED_DIR FILE. The tests write that file if RECORD_DISCORD_REQUESTS names it.
"""

import gzip
import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

ANSWER = {"method": "POST", "path": "/interactions/1/token/callback", "query": {}, "body": {"type": 5}}
BUTTON = {"type": 2, "style": 1, "label": "Hit", "custom_id": "hit"}
BOOLEANS = {"1": True, "true": True, "0": False, "false": False}


def answer_with(**message):
    return ANSWER | {"body": {"type": 4, "data": message}}


def with_buttons(*buttons):
    return answer_with(components=[{"type": 1, "components": list(buttons)}])


def in_a_frame(part):
    return answer_with(flags=1 << 15, components=[{"type": 17, "components": [part]}])


RIGHT = [
    ANSWER,
    with_buttons(BUTTON),
    in_a_frame({"type": 10, "content": "Push"}),
    answer_with(attachments=[{"id": 0, "filename": "a.csv"}]),
]
WRONG = {
    "an unknown route": ANSWER | {"path": "/interactions/1/token/reply"},
    "an unknown method": ANSWER | {"method": "PUT"},
    "a word for an id": ANSWER | {"path": "/interactions/None/token/callback"},
    "an unknown parameter": ANSWER | {"query": {"wait": "1"}},
    "a missing body": ANSWER | {"body": None},
    "an unknown kind of answer": ANSWER | {"body": {"type": 99}},
    "a long label": with_buttons(BUTTON | {"label": "x" * 81}),
    "six buttons in a row": with_buttons(*[BUTTON] * 6),
    "a long text": in_a_frame({"type": 10, "content": "x" * 4001}),
    "a gallery with no picture": in_a_frame({"type": 12, "items": []}),
    "a negative attachment id": answer_with(attachments=[{"id": -1, "filename": "a.csv"}]),
}


class Api:
    def __init__(self, file):
        self._spec = json.loads(gzip.decompress(file.read_bytes()))
        # The description's known gaps: Discord's docs allow channel type 16, and ids as integers.
        schemas = self._spec["components"]["schemas"]
        schemas["ChannelTypes"]["oneOf"].append({"const": 16})
        schemas["SnowflakeType"] |= {"type": ["string", "integer"], "minimum": 0}
        self._validator = Draft202012Validator(self._spec)
        # Fixed words go first, so that `@original` is not taken for a message's id.
        self._routes = [each.split("/") for each in sorted(self._spec["paths"], key=lambda p: p.count("{"))]

    def route(self, path):
        parts = path.split("/")
        for route in self._routes:
            if len(route) == len(parts) and all(
                a == b or "{" in a for a, b in zip(route, parts, strict=True)
            ):
                return "/".join(route)
        return None

    def faults(self, request):
        route = self.route(request["path"])
        methods = self._spec["paths"].get(route, {})
        if not (operation := methods.get(request["method"].lower())):
            yield "Discord has no such route"
            return
        known = {
            each["name"]: each["schema"] for of in (methods, operation) for each in of.get("parameters", ())
        }
        parts = zip(route.split("/"), request["path"].split("/"), strict=True)
        for name, value in ({a.strip("{}"): b for a, b in parts if "{" in a} | request["query"]).items():
            if name in known:
                yield from self._faults(_typed(value, known[name]), known[name], name)
            else:
                yield f"{name} is no parameter of this route"
        if body := operation.get("requestBody"):
            yield from self._faults(request["body"], body["content"]["application/json"]["schema"], "body")
        elif request["body"]:
            yield "this route takes no body"

    def _faults(self, value, schema, name):
        if error := best_match(self._validator.evolve(schema=schema).iter_errors(value)):
            yield f"{name}{error.json_path[1:]}: {error.message[-300:]}"


def _typed(value, schema):
    """A query holds only text."""
    if schema.get("type") == "boolean":
        return BOOLEANS.get(str(value).lower(), value)
    return int(value) if schema.get("type") == "integer" and str(value).isdigit() else value


def shape(value):
    """The value with the wording of its texts left out."""
    match value:
        case dict():
            return {key: shape(inner) for key, inner in value.items()}
        case list():
            return [shape(inner) for inner in value]
        case str() if value:
            return "digits" if value.isdigit() else "text"
    return value


def longest(one, other):
    """Two values of one shape as one. The longer text is kept at each place, so that lengths are checked."""
    match one:
        case dict():
            return {key: longest(one[key], other[key]) for key in one}
        case list():
            return list(map(longest, one, other))
        case str():
            return max(one, other, key=len)
    return one


def check(api, requests):
    """The number of shapes, and what is wrong with them."""
    shapes = {}
    for request in requests:
        path = request["path"]
        key = json.dumps([request["method"], api.route(path), shape(path.split("/")), shape(request)])
        shapes[key] = longest(shapes.get(key, request), request)
    return len(shapes), [
        f"{each['method']} {each['path']}: {fault}" for each in shapes.values() for fault in api.faults(each)
    ]


def main(shared, recorded):
    api = Api(shared / "discord-api" / "openapi.json.gz")
    requests = [json.loads(line) for line in recorded.read_text(encoding="utf-8").splitlines()]
    count, faults = check(api, requests)
    faults += [f"The check refuses a right request: {fault}" for fault in check(api, RIGHT)[1]]
    # Each follows the right ones, so it also shows that merging shapes hides no fault.
    faults += [
        f"The check misses {name}" for name, wrong in WRONG.items() if not check(api, [*RIGHT, wrong])[1]
    ]
    if not requests:
        faults.append("The tests recorded no request")
    print(f"requests: {len(requests):,} in {count:,} shapes, and {len(WRONG)} planted; {len(faults)} faults")
    for fault in faults:
        print(fault)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
